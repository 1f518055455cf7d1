package dev.molt.internal.reload;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.Component;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the cases in {@code resources/edits}. Each begins with {@code == its rule}, then the body of a script A, then
 * any {@code -- Name} files. An edit is written {@code «before¦after»}, and may have more versions. {@code =>} gives
 * what A's {@code probe()} returns after the last, and each {@code !} line is part of one expected warning.
 * A {@code ?} line says that the last edit waits, with that in its message; the value is then that of the code that runs on.
 *
 * <p>A {@code ~} line says how each edit lands where the engine can patch: {@code patch}, {@code swap} or {@code any}.
 * A case with that line is probed at every version, because a later swap would hide what a patch got wrong. So its
 * probe must change nothing, and {@code =>} may give a value for each edit, with {@code " ¦ "} between them. In both
 * lines the last entry stands for the later edits.
 *
 * <p>The word {@code SWAP} stands for a member whose coming or going needs a swap. The system property {@code case} chooses the cases whose rule contains it.
 */
class EditCasesTest extends LiveGameTest {
    private static final Pattern EDIT = Pattern.compile("«([^»]*)»");

    static List<Named<String>> cases() throws IOException {
        List<Named<String>> cases = new ArrayList<>();
        for (String topic : List.of(
                "callbacks",
                "graph",
                "statics",
                "loading",
                "patch",
                "shape",
                "libraries",
                "growth",
                "setup",
                "values",
                "tables",
                "initializers")) {
            try (InputStream file = EditCasesTest.class.getResourceAsStream("/edits/" + topic + ".txt")) {
                for (String each : new String(file.readAllBytes(), UTF_8).split("(?m)^(?=== )", -1)) {
                    cases.add(Named.of(each.lines().findFirst().orElseThrow().substring(3), each));
                }
            }
        }
        return cases.stream()
                .filter(each -> each.getName().contains(System.getProperty("case", "")))
                .toList();
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("cases")
    void anEditHasThePromisedEffect(String text) throws ReflectiveOperationException {
        String code = text.substring(text.indexOf('\n') + 1, text.indexOf("\n=> "));
        int versions = EDIT.matcher(code)
                .results()
                .mapToInt(edit -> edit.group(1).split("¦", -1).length)
                .max()
                .orElse(1);
        String[] values = linesAfter("=> ", text).get(0).split(" ¦ ", -1);
        String lastValue = values[values.length - 1];
        String[] ways = linesAfter("~ ", text).stream()
                .flatMap(line -> Stream.of(line.split(" ", -1)))
                .toArray(String[]::new);
        boolean probedThroughout = ways.length > 0;

        List<String> files = write(code, 0);
        game.play("A");
        if (probedThroughout) {
            // The JVM links a call when it first runs, and a patch must reach linked calls too.
            probe();
        }
        List<String> warnings = new ArrayList<>();
        for (int edit = 0; edit < versions - 1; edit++) {
            List<String> filesBefore = files;
            files = write(code, edit + 1);
            if (edit == versions - 2 && !linesAfter("? ", text).isEmpty()) {
                assertThat(game.tryReload().errors())
                        .singleElement()
                        .asString()
                        .contains("the save waits", linesAfter("? ", text).get(0));
                assertThat(game.step(1).suspended()).isEmpty();
                assertThat(probe()).as("while the save waits").isEqualTo(lastValue);
                write(code, edit);
                break;
            }
            Report report = game.reload();
            warnings.addAll(report.warnings());
            if (probedThroughout) {
                assertThat(probe()).as("after edit %d", edit + 1).isEqualTo(entry(values, edit));
                assertLanded(entry(ways, edit), report, filesBefore, edit + 1);
            }
        }

        // What a reload has built must bear a patch and a swap too.
        warnings.addAll(game.edit("A", "class A ", "class A  ").reload().warnings());
        if (probedThroughout) {
            assertThat(probe()).as("after an edit of white space").isEqualTo(lastValue);
        }
        String header = "class A  extends Component {";
        warnings.addAll(
                game.edit("A", header, header + " int addedLast;").reload().warnings());
        if (probedThroughout) {
            assertThat(probe()).as("after a new field").isEqualTo(lastValue);
        }
        warnings.addAll(game.forceSwap("A").reload().warnings());

        List<String> expected = linesAfter("! ", text);
        assertThat(warnings)
                .zipSatisfy(expected, (warning, part) -> assertThat(warning).contains(part));
        assertThat(game.step(1).suspended()).isEmpty();
        assertThat(probe()).as("at the end").isEqualTo(lastValue);
    }

    private void assertLanded(String way, Report report, List<String> filesBefore, int edit) {
        assertThat(way).isIn("patch", "swap", "any");
        assertThat(report.reloaded()).as("reloaded by edit %d", edit).isNotEmpty();
        if (!game.patches() || way.equals("swap")) {
            assertThat(report.patched()).as("patched by edit %d", edit).isEmpty();
        } else if (way.equals("patch")) {
            // A new file has no class to patch.
            assertThat(report.patched())
                    .as("patched by edit %d", edit)
                    .isNotEmpty()
                    .isSubsetOf(report.reloaded())
                    .containsAll(report.reloaded().stream()
                            .filter(filesBefore::contains)
                            .toList());
        }
    }

    private String probe() throws ReflectiveOperationException {
        Component script = game.component("A");
        return script.getClass().getMethod("probe").invoke(script).toString();
    }

    /** Saves that version of the case, and returns the paths of its files. */
    private List<String> write(String code, int version) {
        String[] files = EDIT.matcher(code)
                .replaceAll(edit -> Matcher.quoteReplacement(entry(edit.group(1).split("¦", -1), version)))
                .replace("SWAP", LiveGame.memberThatNeedsASwap(0))
                .split("\n-- ", -1);
        game.script("A", files[0]);
        List<String> paths = new ArrayList<>(List.of("scripts/A.java"));
        for (int i = 1; i < files.length; i++) {
            String[] nameAndText = files[i].split("\n", 2);
            game.source(nameAndText[0], nameAndText[1]);
            paths.add("scripts/" + nameAndText[0] + ".java");
        }
        return paths;
    }

    private static String entry(String[] entries, int index) {
        return entries[Math.min(index, entries.length - 1)];
    }

    private static List<String> linesAfter(String mark, String text) {
        return text.lines()
                .filter(line -> line.startsWith(mark))
                .map(line -> line.substring(mark.length()))
                .toList();
    }
}
