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
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the cases in {@code resources/edits}. Each begins with {@code == its rule}, then the body of a script A, then
 * any {@code -- Name} files. An edit is written {@code «before¦after»}, and may have more versions. {@code =>} gives
 * what A's {@code probe()} returns after the last, and each {@code !} line is part of one expected warning.
 */
class EditCasesTest extends LiveGameTest {
    private static final Pattern EDIT = Pattern.compile("«([^»]*)»");

    static List<Named<String>> cases() throws IOException {
        List<Named<String>> cases = new ArrayList<>();
        for (String topic : List.of("callbacks", "graph", "shape")) {
            try (InputStream file = EditCasesTest.class.getResourceAsStream("/edits/" + topic + ".txt")) {
                for (String each : new String(file.readAllBytes(), UTF_8).split("(?m)^(?=== )", -1)) {
                    cases.add(Named.of(each.lines().findFirst().orElseThrow().substring(3), each));
                }
            }
        }
        return cases;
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
        write(code, 0);
        game.play("A");
        List<String> warnings = new ArrayList<>();
        for (int version = 1; version < versions; version++) {
            write(code, version);
            warnings.addAll(game.reload().warnings());
        }
        // What a reload has built must bear the next one too.
        warnings.addAll(game.edit("A", "class A ", "class A  ").reload().warnings());

        List<String> expected = linesAfter("! ", text);
        assertThat(warnings)
                .zipSatisfy(expected, (warning, part) -> assertThat(warning).contains(part));
        assertThat(game.step(1).suspended()).isEmpty();
        Component script = game.component("A");
        assertThat(script.getClass().getMethod("probe").invoke(script))
                .hasToString(linesAfter("=> ", text).get(0));
    }

    private void write(String code, int version) {
        String[] files = EDIT.matcher(code)
                .replaceAll(edit -> {
                    String[] choices = edit.group(1).split("¦", -1);
                    return Matcher.quoteReplacement(choices[Math.min(version, choices.length - 1)]);
                })
                .split("\n-- ", -1);
        game.script("A", files[0]);
        for (int i = 1; i < files.length; i++) {
            String[] nameAndText = files[i].split("\n", 2);
            game.source(nameAndText[0], nameAndText[1]);
        }
    }

    private static List<String> linesAfter(String mark, String text) {
        return text.lines()
                .filter(line -> line.startsWith(mark))
                .map(line -> line.substring(mark.length()))
                .toList();
    }
}
