// Starts `gardner lsp`, and adds the commands that run a script.

import { basename, dirname } from "node:path";
import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  context.subscriptions.push(
    vscode.commands.registerCommand("gardner.run", (file?: vscode.Uri) => runInTerminal("run", file)),
    vscode.commands.registerCommand("gardner.test", (file?: vscode.Uri) => runInTerminal("test", file)),
    vscode.commands.registerCommand("gardner.restart", restart),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("gardner.path") && restart()),
  );
  await restart();
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) await client.dispose();
}

function program(): string {
  return vscode.workspace.getConfiguration("gardner").get<string>("path") || "gardner";
}

async function restart(): Promise<void> {
  await deactivate();
  const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "gardner" }));
  client = new LanguageClient("gardner", "gardner", { command: program(), args: ["lsp"] }, { documentSelector });
  await client.start().catch(() => void offerSettings());
}

async function offerSettings(): Promise<void> {
  const message = `Cannot start "${program()}". Install gardner, or give its full path in the setting gardner.path.`;
  if (await vscode.window.showErrorMessage(message, "Open Settings")) {
    await vscode.commands.executeCommand("workbench.action.openSettings", "gardner.path");
  }
}

/** Saves a script and runs it in its own folder. No shell is involved, so any file name is safe. */
async function runInTerminal(command: "run" | "test", file?: vscode.Uri): Promise<void> {
  const document = file ? await vscode.workspace.openTextDocument(file) : vscode.window.activeTextEditor?.document;
  if (!document || document.isUntitled) {
    void vscode.window.showInformationMessage("Save the script as a .gdn file first.");
    return;
  }
  if (document.isDirty && !(await document.save())) return;
  const path = document.uri.fsPath;
  const execution = new vscode.ProcessExecution(program(), [command, path], { cwd: dirname(path) });
  const scope = vscode.workspace.getWorkspaceFolder(document.uri) ?? vscode.TaskScope.Workspace;
  const task = new vscode.Task({ type: "gardner" }, scope, `${command} ${basename(path)}`, "gardner", execution);
  task.presentationOptions = { clear: true, focus: true };
  await vscode.tasks.executeTask(task);
}
