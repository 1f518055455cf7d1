package dev.molt.internal.tools.cli;

import dev.molt.internal.control.command.Verb;
import dev.molt.internal.editor.console.Streams;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** A step of the build: writes the completion script for bash and zsh from the commands' own declarations. */
final class ShellCompletion {
    private ShellCompletion() {}

    /** The only argument is the path of the script to write. */
    public static void main(String[] arguments) throws IOException {
        CommandLine line = MoltCommand.commandLine(new String[0], Streams.standard());
        for (String word : Verb.words()) {
            if (!line.getSubcommands().containsKey(word)) {
                line.addSubcommand(word, CommandSpec.create());
            }
        }
        Path script = Path.of(arguments[0]);
        Files.createDirectories(script.getParent());
        Files.writeString(script, AutoComplete.bash("molt", line).replace("\r\n", "\n"));
    }
}
