package dev.molt.internal.cli;

import dev.molt.internal.command.Verb;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;

/** A step of the build: writes the completion script for bash and zsh from the commands' own declarations. */
final class ShellCompletion {
    private ShellCompletion() {}

    /** Takes the folder of compiled classes, and the file to write. */
    public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
        CommandLine line = new CommandLine(blank(MoltCommand.class)).addSubcommand(new CommandLine.HelpCommand());
        for (String name : classNames(Path.of(arguments[0]))) {
            Class<?> type = Class.forName(name);
            if (type != MoltCommand.class && type.isAnnotationPresent(Command.class)) {
                line.addSubcommand(blank(type));
            }
        }
        for (String word : Verb.words()) {
            if (!line.getSubcommands().containsKey(word)) {
                line.addSubcommand(word, CommandSpec.create());
            }
        }
        Path script = Path.of(arguments[1]);
        Files.createDirectories(script.getParent());
        Files.writeString(script, AutoComplete.bash("molt", line).replace("\r\n", "\n"));
    }

    private static List<String> classNames(Path classes) throws IOException {
        String cli = MoltCommand.class.getPackageName();
        try (Stream<Path> files = Files.list(classes.resolve(cli.replace('.', '/')))) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> name.endsWith(".class"))
                    .map(name -> cli + "." + name.replaceFirst("\\.class$", ""))
                    .sorted()
                    .toList();
        }
    }

    /** The command is only described and never run, so it needs none of what its constructor takes. */
    private static Object blank(Class<?> command) throws ReflectiveOperationException {
        Constructor<?> constructor = command.getDeclaredConstructors()[0];
        constructor.setAccessible(true);
        return constructor.newInstance(new Object[constructor.getParameterCount()]);
    }
}
