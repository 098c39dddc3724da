import { takeGiveUps } from '@pplint/project';
import { afterAll } from 'vitest';

// Test files share their modules, so one file's slow patterns would be named by a check in the next.
afterAll(() => void takeGiveUps());
