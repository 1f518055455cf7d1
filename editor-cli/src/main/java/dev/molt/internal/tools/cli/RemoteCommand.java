package dev.molt.internal.tools.cli;

import dev.molt.internal.control.command.Reply;
import dev.molt.internal.control.command.Verb;
import dev.molt.internal.control.protocol.ControlAddress;
import dev.molt.internal.control.protocol.ControlClient;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.editor.console.Streams;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * {@code molt [-C DIR] [--json] COMMAND}: one command for the engine that runs a project. Its arguments are parsed
 * here, because starting picocli would add about 0.1 s to each such command.
 */
record RemoteCommand(String folder, boolean json, List<String> words) {
    /** Returns null if the arguments are not a command for a running engine. */
    static @Nullable RemoteCommand parse(String[] arguments) {
        String folder = ".";
        boolean json = false;
        List<String> words = new ArrayList<>();
        for (int i = 0; i < arguments.length; i++) {
            if (arguments[i].equals("-C") && i + 1 < arguments.length) {
                folder = arguments[++i];
            } else if (words.isEmpty() && arguments[i].startsWith("-C") && arguments[i].length() > 2) {
                // Accept the forms -CDIR and -C=DIR too, because picocli accepts them for the other commands.
                folder = arguments[i].replaceFirst("-C=?", "");
            } else if (arguments[i].equals("--json")) {
                json = true;
            } else {
                words.add(arguments[i]);
            }
        }
        // "help" without a command's name is left to picocli, so that it works when no engine is running.
        Verb verb = words.isEmpty() ? null : Verb.named(words.get(0).split(" ", 2)[0]);

        return verb == null || verb == Verb.HELP && explained(words) == null
                ? null
                : new RemoteCommand(folder, json, words);
    }

    /** The command that {@code help COMMAND} or {@code COMMAND --help} asks about; otherwise null. */
    private static @Nullable Verb explained(List<String> words) {
        if (words.size() != 2) {
            return null;
        }
        if (Verb.named(words.get(0)) == Verb.HELP) {
            return Verb.named(words.get(1));
        }
        return List.of("--help", "-h").contains(words.get(1)) ? Verb.named(words.get(0)) : null;
    }

    int send(Streams streams) {
        Verb explained = explained(words);
        if (explained != null) {
            streams.print(Reply.done(explained.helpLine()).render(json), true, json);
            return 0;
        }
        skipProviderSearch();
        // Do not require the project's folder to exist. If it was moved while its engine ran, that engine may hold
        // unsaved edits, and is still reached by the old path.
        ControlAddress address = ControlAddress.of(Project.realPath(Path.of(folder)));
        ControlClient.Answer answer = ControlClient.send(address, words, json);
        if (answer == null) {
            Path shown = Path.of(folder).toAbsolutePath().normalize();
            boolean running = address.hasUnreachableEngine();
            String problem = running
                    ? "The engine for " + shown + " has no control socket. Type the command in its own terminal."
                    : "No engine is running for " + shown
                            + ". Start one with 'molt run', or name another project with -C DIR.";
            streams.print(Reply.failure(problem).render(json), false, json);
            return running ? Main.FAILED : Main.NO_ENGINE;
        }
        streams.print(answer.text(), answer.exitCode() == 0, json);
        return answer.exitCode();
    }

    /**
     * Tells the JDK which {@code SelectorProvider} to use, to save time. It would otherwise open every jar on the class
     * path to look for one.
     */
    private static void skipProviderSearch() {
        for (String provider : List.of("sun.nio.ch.EPollSelectorProvider", "sun.nio.ch.KQueueSelectorProvider")) {
            try {
                if (Modifier.isPublic(Class.forName(provider, false, null).getModifiers())) {
                    System.setProperty("java.nio.channels.spi.SelectorProvider", provider);
                }
                return;
            } catch (ClassNotFoundException anotherSystems) {
                // This SelectorProvider exists only on another operating system, so try the next. If none exists, the
                // JDK searches the class path as usual.
            }
        }
    }
}
