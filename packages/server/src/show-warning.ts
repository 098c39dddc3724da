import { type Connection, MessageType, ShowMessageNotification } from 'vscode-languageserver';

/** As a notification: the library's own method sends a request, which some editors turn into a prompt. */
export function showWarning(connection: Connection, message: string): void {
  void connection.sendNotification(ShowMessageNotification.type, { type: MessageType.Warning, message });
}
