package dev.molt.internal.editor.command;

/** reparent. */
record ReparentCommand(EditCommands edits) {
    Reply run(Words words) {
        return Reply.misuse("Usage: " + Verb.REPARENT.usage());
    }
}
