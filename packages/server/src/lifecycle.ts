import {
  type Connection,
  createConnection,
  ErrorCodes,
  Message,
  StreamMessageWriter,
} from 'vscode-languageserver/node';

const REFUSALS = {
  new: { code: ErrorCodes.ServerNotInitialized, message: 'The server has not been initialized.' },
  ended: { code: ErrorCodes.InvalidRequest, message: 'The server has been shut down.' },
};

/** On standard input and output. It serves only from `initialize` to `shutdown`, which the library leaves to each server. */
export function connect(): Connection {
  const writer = new StreamMessageWriter(process.stdout);
  let state: 'new' | 'serving' | 'ended' = 'new';
  const handleMessage = <Result>(message: Message, next: (message: Message) => Result): Result | undefined => {
    const method = 'method' in message ? message.method : undefined;
    if (state === 'new' && method === 'initialize') state = 'serving';
    if (state === 'serving' || method === undefined || method === 'exit') {
      if (method === 'shutdown') state = 'ended';
      return next(message);
    }
    if (Message.isRequest(message)) {
      const response = { jsonrpc: message.jsonrpc, id: message.id, error: REFUSALS[state] };
      void writer.write(response);
    }
    return undefined;
  };
  // The library takes a stream beside a writer, though its types do not say so. Only with a stream does it end when that does.
  return createConnection(process.stdin, writer as never, { messageStrategy: { handleMessage } });
}
