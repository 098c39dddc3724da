#!/usr/bin/env node
import { loadProgram } from './program.ts';

const code = await loadProgram().main(process.argv.slice(2));
// A failed write to standard output may have set it already.
process.exitCode ||= code;
