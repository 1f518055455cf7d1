package dev.molt.internal.reload;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.internal.core.report.Log;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every Java sample in the manual is a whole source file that compiles without a warning. */
class ManualSamplesTest extends LiveGameTest {
    private static final Pattern SAMPLE = Pattern.compile("(?s)```java\n(.*?public class (\\w+).*?)```");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "README.md",
                "docs/scripting.md",
                "docs/coroutines.md",
                "docs/scenes.md",
                "docs/drawing.md",
                "docs/particles.md",
                "docs/assets.md",
                "docs/sound.md"
            })
    void samplesCompile(String page) throws IOException {
        String text = Files.readString(Path.of("..", page));
        List<String> names = new ArrayList<>();
        for (Matcher sample = SAMPLE.matcher(text); sample.find(); ) {
            names.add(sample.group(2));
            game.write("scripts/" + sample.group(2) + ".java", sample.group(1));
        }
        assertThat(names).hasSize(text.split("```java").length - 1).isNotEmpty();
        assertThat(game.open().log.latest()).allMatch(entry -> entry.level() == Log.Level.INFO);
        assertThat(game.project().scripts().names()).containsAll(names);
    }
}
