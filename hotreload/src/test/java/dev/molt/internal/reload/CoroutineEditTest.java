package dev.molt.internal.reload;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the cases in {@code edits/coroutines.txt}, which are written as {@link EditCasesTest}'s are. The coroutine
 * {@code story} plays for 15 frames, the edits are saved, and {@code =>} gives all that it has said 45 frames later.
 */
class CoroutineEditTest extends LiveGameTest {
    private static final Pattern EDIT = Pattern.compile("«([^»]*)»");
    private static final String SAYING = """
             public String said = ""; int hp = 100;
            public void say(Object word) { said += word + "@" + world().frame() + " "; }""";

    static List<Named<String>> cases() throws IOException {
        try (InputStream file = CoroutineEditTest.class.getResourceAsStream("/edits/coroutines.txt")) {
            return Arrays.stream(new String(file.readAllBytes(), StandardCharsets.UTF_8).split("(?m)^== ", -1))
                    .filter(text -> !text.isEmpty() && text.contains(System.getProperty("case", "")))
                    .map(text ->
                            Named.of(text.lines().findFirst().orElseThrow(), text.substring(text.indexOf('\n') + 1)))
                    .toList();
        }
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("cases")
    void aWaitingCoroutineFollowsTheEditOrTheSaveWaits(String text) {
        String[] parts = text.split("\n(\\?|=>) ", -1);
        boolean waits = parts.length == 3;
        int versions = EDIT.matcher(text)
                .results()
                .mapToInt(edit -> edit.group(1).split("¦", -1).length)
                .max()
                .orElseThrow();
        write(parts[0], 0);
        game.play("A").step(14);
        for (int version = 1; version < versions; version++) {
            write(parts[0], version);
            if (waits) {
                assertThat(game.tryReload().errors())
                        .singleElement()
                        .asString()
                        .contains(".java:", "the save waits", parts[1]);
            } else {
                assertThat(game.reload().warnings()).isEmpty();
            }
        }
        if (!waits) {
            // What the edit has left must bear a swap too.
            game.step(1).touch("A");
        }
        assertThat(game.step(45).suspended()).isEmpty();
        assertThat(game.get("A.said").toString().strip()).isEqualTo(parts[parts.length - 1].strip());
    }

    private void write(String code, int version) {
        String[] files = EDIT.matcher(code.replaceAll("(?m)^void (?!start)", "@Coroutine void ")
                        .replace("void start", "public void start"))
                .replaceAll(edit -> {
                    String[] texts = edit.group(1).split("¦", -1);
                    return Matcher.quoteReplacement(texts[Math.min(version, texts.length - 1)]);
                })
                .split("\n-- ", -1);
        String start = code.contains("void start") ? "" : " public void start() { ticker().run(this, this::story); }";
        game.script("A", files[0] + SAYING + start);
        for (int i = 1; i < files.length; i++) {
            String[] nameAndText = files[i].split("\n", 2);
            game.source(nameAndText[0], nameAndText[1]);
        }
    }
}
