// The thread that checks closed files and evaluates catalogs, so that neither holds up a request.
import { setPriority } from 'node:os';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { parentPort } from 'node:worker_threads';
import { Editor, type EditorEvent, survey } from '@pplint/ide';
import { ClosedFiles } from './closed-files.ts';
import type { FromWorker, ToWorker } from './messages.ts';
import { Questions } from './questions.ts';

/** Typing must pause this long before a survey starts. */
const QUIET_MS = 150;
const PROGRESS_EVERY_MS = 400;
const LOW_PRIORITY = 5;

const send = (message: FromWorker): void => parentPort!.postMessage(message);
const editor = Editor.watching((event) => send({ kind: 'disk', event }));
const closedFiles = new ClosedFiles(editor, send);
const questions = new Questions(editor, send);
const waiting: EditorEvent[] = [];
const isInterrupted = (): boolean => waiting.length > 0;
let applied = 0;
let isRunning = false;

/** Gives up as soon as an event is waiting. */
async function surveyOnce(): Promise<void> {
  const surveyed = new Set(editor.openPaths);
  let reportedAt = performance.now();
  for await (const step of survey(editor)) {
    if (step.kind === 'closed') {
      closedFiles.show(step);
      surveyed.add(step.path);
    } else if (step.kind !== 'progress') send(step);
    else {
      if (performance.now() - reportedAt > PROGRESS_EVERY_MS) {
        reportedAt = performance.now();
        send(step);
      }
      await nextTurn();
      if (!step.isUrgent) await questions.work(false, isInterrupted);
      if (isInterrupted()) return;
    }
  }
  closedFiles.clearAllBut(surveyed);
}

async function catchUp(): Promise<void> {
  while (isInterrupted()) {
    const events = waiting.splice(0);
    for (const event of events) {
      editor.apply(event);
      if (event.kind === 'text') closedFiles.forget(event.path);
    }
    applied += events.length;
    await sleep(QUIET_MS);
    if (isInterrupted()) continue;
    await surveyOnce().catch((error: Error) =>
      send({ kind: 'failure', message: `The background check failed: ${error.stack}` }),
    );
  }
  send({ kind: 'done', events: applied });
}

async function run(): Promise<void> {
  isRunning = true;
  do {
    if (isInterrupted()) await catchUp();
    await questions.work(true, isInterrupted);
  } while (isInterrupted());
  isRunning = false;
}

// Only on Linux does a thread have a priority of its own.
if (process.platform === 'linux') {
  try {
    setPriority(LOW_PRIORITY);
  } catch {
    // It is lower already.
  }
}

parentPort!.on('message', (message: ToWorker) => {
  if (message.kind === 'inquiry') questions.receive(message);
  else {
    waiting.push(message);
    questions.endSearch();
  }
  if (!isRunning) void run();
});
