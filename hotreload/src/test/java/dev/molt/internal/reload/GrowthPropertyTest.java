package dev.molt.internal.reload;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Makes random edits to a random family of classes. A patched game must do what a swapped one does, and with new objects what a plain
 * JVM does.
 */
class GrowthPropertyTest {
    private static final int SAVES = 12;
    private static final String SCRIPT = """
Face[] held = Report.make(); String state, fresh;
public void update(float dt) { state = Report.use(held) + Report.counters(); fresh = Report.fresh(); }""";

    @TempDir
    Path folder;

    /** One seed takes as long as about twenty tries of the other property tests. */
    static LongStream seeds() {
        long first = Long.getLong("molt.seed", 0);
        return LongStream.range(first, first + Integer.getInteger("molt.tries", 80) / 20);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aPatchedGameDoesWhatASwappedOneAndAPlainJvmDo(long seed) throws Exception {
        RandomHierarchy classes = new RandomHierarchy(seed);
        try (LiveGame patched = new LiveGame(folder.resolve("patched"));
                LiveGame swapped = new LiveGame(folder.resolve("swapped")).swapOnly()) {
            for (LiveGame game : List.of(patched, swapped)) {
                classes.sources().forEach(game::source);
                game.script("A", SCRIPT).play("A");
            }
            Class<?> first = patched.project().scripts().classNamed("C0");
            for (int save = 1; save <= SAVES; save++) {
                String before = classes.sources().toString();
                IntStream.rangeClosed(0, save % 3).forEach(i -> classes.edit());
                for (LiveGame game : List.of(patched, swapped)) {
                    classes.sources().forEach(game::source);
                    game.reload();
                    assertThat(game.step(1).suspended()).isEmpty();
                }
                String edit = "save " + save + ", from " + before + "\nto " + classes.sources();
                assertThat(patched.get("A.fresh")).as(edit).isEqualTo(onAPlainJvm(classes.sources(), save));
                assertThat(patched.get("A.state")).as(edit).isEqualTo(swapped.get("A.state"));
                assertThat(patched.project().scripts().classNamed("C0"))
                        .as("%s%n%s", patched.project().pipeline().last().swapCause(), edit)
                        .isSameAs(first);
            }
        }
    }

    private Object onAPlainJvm(Map<String, String> sources, int save) throws Exception {
        Path out = Files.createDirectories(folder.resolve("plain" + save));
        List<String> arguments = new ArrayList<>(List.of("-proc:none", "-cp", out.toString()));
        for (Map.Entry<String, String> source : sources.entrySet()) {
            arguments.add(Files.writeString(out.resolve(source.getKey() + ".java"), source.getValue())
                    .toString());
        }
        assertThat(javax.tools.ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, arguments.toArray(String[]::new)))
                .isZero();
        try (URLClassLoader loader = new URLClassLoader(new URL[] {out.toUri().toURL()}, null)) {
            return loader.loadClass("Report").getMethod("fresh").invoke(null);
        }
    }
}
