package dev.molt.internal.editor.command;

/** add, remove and move. */
record ItemCommands(EditCommands edits) {
    Reply add(Words words) {
        return Reply.misuse("Usage: " + Verb.ADD.usage());
    }

    Reply remove(Words words) {
        return Reply.misuse("Usage: " + Verb.REMOVE.usage());
    }

    Reply move(Words words) {
        return Reply.misuse("Usage: " + Verb.MOVE.usage());
    }
}
