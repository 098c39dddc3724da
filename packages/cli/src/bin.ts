#!/usr/bin/env node
import './node-version.ts';
import { loadProgram } from './program.ts';

void loadProgram()
  .main(process.argv.slice(2))
  // A failed write to standard output may have set it already.
  .then((code) => (process.exitCode ||= code));
