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

/** The Java samples in the manual compile without a warning. Each is a whole source file, or statements of a test. */
class ManualSamplesTest extends LiveGameTest {
    private static final Pattern SAMPLE = Pattern.compile("(?s)```java\n(.*?)```");
    private static final Pattern CLASS = Pattern.compile("public class (\\w+)");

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
                "docs/sound.md",
                "docs/input.md",
                "docs/window.md",
                "docs/ui.md",
                "docs/editor.md",
                "docs/from-unity-or-godot.md"
            })
    void samplesCompile(String page) throws IOException {
        String text = Files.readString(Path.of("..", page));
        List<String> names = new ArrayList<>();
        for (Matcher sample = SAMPLE.matcher(text); sample.find(); ) {
            Matcher declared = CLASS.matcher(sample.group(1));
            boolean isFile = declared.find();
            String name = isFile ? declared.group(1) : "Sample" + names.size();
            names.add(name);
            game.write("scripts/" + name + ".java", isFile ? sample.group(1) : inMethod(name, sample.group(1)));
        }
        assertThat(names).isNotEmpty();
        assertThat(game.open().log.latest()).allMatch(entry -> entry.level() == Log.Level.INFO);
        assertThat(game.project().scripts().names()).containsAll(names);
    }

    private static String inMethod(String className, String statements) {
        return "import dev.molt.host.*; import dev.molt.kit.*; public class " + className
                + " extends dev.molt.Component { void test() {\n" + statements + "} }";
    }
}
