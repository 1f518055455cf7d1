package dev.molt.e2e;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.commons.io.file.PathUtils;

/** The command {@code src-test/libraries}: runs each named {@link LibraryTrial}, and fails if one differs from a plain run. */
public final class LibraryTable {
    private LibraryTable() {}

    /** Each argument is a library's name, with {@code :jar} or {@code :scripts} for that form alone. */
    public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
        List<String> names = new ArrayList<>(List.of(arguments));
        if (names.isEmpty()) {
            List.of(TriedLibrary.values()).forEach(library -> names.add(library.toString()));
        }
        boolean passed = true;
        System.out.printf("%-10s %-8s %7s  %s%n", "library", "as", "seconds", "result");
        for (String name : names) {
            String[] parts = name.split(":", 2);
            TriedLibrary library = TriedLibrary.named(parts[0]);
            for (LibraryTrial.Form form : parts.length == 1
                    ? library.forms()
                    : List.of(LibraryTrial.Form.valueOf(parts[1].toUpperCase(Locale.ROOT)))) {
                passed &= printRow(library, form);
            }
        }
        System.exit(passed ? 0 : 1);
    }

    private static boolean printRow(TriedLibrary library, LibraryTrial.Form form)
            throws IOException, ReflectiveOperationException {
        Path scratch = Files.createTempDirectory("molt-libraries").toRealPath();
        long began = System.nanoTime();
        LibraryTrial.Outcome outcome;
        try (Terminal terminal = new Terminal(scratch)) {
            Game game = new Game(scratch.resolve("game"), terminal);
            try {
                outcome = new LibraryTrial(library, form, game).run();
            } catch (AssertionError refused) {
                outcome = new LibraryTrial.Outcome(refused.toString(), "", List.of());
            }
            game.removeControlFiles();
        }
        boolean passed = outcome.difference().isEmpty();
        System.out.printf(
                "%-10s %-8s %7.0f  %s%n",
                library,
                form.name().toLowerCase(Locale.ROOT),
                (System.nanoTime() - began) / 1e9,
                !passed
                        ? "WRONG: " + outcome.difference()
                        : outcome.waits().isEmpty() ? "equal" : "equal, and waits " + outcome.waits());
        outcome.warnings().forEach(warning -> System.out.println("    " + warning));
        if (passed) {
            PathUtils.deleteDirectory(scratch);
        } else {
            System.out.println("    The project is kept in " + scratch);
        }
        return passed;
    }
}
