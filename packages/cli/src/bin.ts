#!/usr/bin/env node
import { main } from './main.ts';

const code = await main(process.argv.slice(2));
// A failed write to standard output may have set it already.
process.exitCode ||= code;
