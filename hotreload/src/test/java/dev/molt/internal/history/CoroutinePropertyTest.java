package dev.molt.internal.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.Component;
import dev.molt.Coroutine;
import dev.molt.host.Engine;
import dev.molt.internal.reload.classpath.ClassPath;
import dev.molt.internal.reload.testing.TestCoroutines;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import javax.tools.ToolProvider;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A generated coroutine says the same at each frame as its code does on a thread. The property {@code seeds} runs more. */
class CoroutinePropertyTest extends TimeTest {
    private static final int FRAMES = 150;
    private static final String IMPORTS = "import dev.molt.*; import java.util.*; ";

    /** Owns the coroutine that javac has compiled. */
    public static final class Owner extends Component {}

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("seeds", 6));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void seeksAndHarmlessEditsChangeNothing(long seed) throws Exception {
        Random random = new Random(seed);
        String source = RandomStory.source(random);
        List<String> expected = onAThread(source);
        editor.write("scripts/Story.java", IMPORTS + source);
        begin("""
                Story story = new Story(); public String said = "";
                public void start() { ticker().run(this, story::run); }
                public void update(float dt) { story.frame = (int) world().frame(); }
                public void lateUpdate(float dt) { said = story.said; }""");
        for (int edit = 0; frame() < FRAMES - 20; ) {
            editor.run("step " + (1 + random.nextInt(19)));
            switch (random.nextInt(4)) {
                case 0 -> editor.run("seek " + Math.max(1, frame() - random.nextInt(15)));
                case 1 ->
                    source = source.replace(
                            "class Story {",
                            "class Story { private static void readObjectNoData(int" + "[]".repeat(++edit)
                                    + " swap) {}");
                default -> source = withHarmlessLines(source, random, ++edit);
            }
            editor.write("scripts/Story.java", IMPORTS + source).run("reload");
            assertThat(result("get a.A.said").asText())
                    .as("frame %d of %s%n%s", frame(), log(), source)
                    .isEqualTo(expected.get((int) frame() - 1));
        }
        assertThat(log()).doesNotContain(SECOND_RUN_DIFFERS, "suspended");
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void whatJavacHasCompiledRunsAlike(long seed) throws Exception {
        String source = RandomStory.source(new Random(-1 - seed));
        List<String> expected = onAThread(source);
        Path classes = compile(source, "Coroutine.Body");
        try (URLClassLoader loader = loaderOf(classes);
                Engine engine = Engine.forTest()) {
            TestCoroutines.rewritten(List.of(classes), loader)
                    .forEach((name, bytes) -> write(classes.resolve(name + ".class"), bytes));
            Object story = loader.loadClass("Story").getConstructor().newInstance();
            Owner owner = engine.world().spawn("owner").add(Owner.class);
            owner.ticker().run(owner, (Coroutine.Body) story);
            assertThat(play(story, () -> engine.step(1))).as(source).isEqualTo(expected);
        }
    }

    /** Inserts statements and variables, which move the lines, the waits and the other variables' slots. */
    private static String withHarmlessLines(String source, Random random, int edit) {
        String[] parts = source.split(Pattern.quote(RandomStory.GAP), -1);
        for (int i = 0; i < 4; i++) {
            parts[random.nextInt(parts.length - 1)] +=
                    "\nlong extra%1$d_%2$d = %1$d%2$d; nothing(extra%1$d_%2$d);".formatted(edit, i);
        }
        return String.join(RandomStory.GAP, parts);
    }

    private List<String> onAThread(String source) throws Exception {
        String plain = source.replace("@Coroutine", "").replace("Wait.", HandOver.class.getName() + ".");
        try (URLClassLoader loader = loaderOf(compile(plain, "Runnable"))) {
            Object story = loader.loadClass("Story").getConstructor().newInstance();
            try (HandOver thread = new HandOver((Runnable) story)) {
                return play(story, thread::tick);
            }
        }
    }

    private static List<String> play(Object story, Runnable tick) throws ReflectiveOperationException {
        List<String> said = new ArrayList<>();
        for (int frame = 0; frame < FRAMES; frame++) {
            story.getClass().getField("frame").set(story, frame);
            tick.run();
            said.add((String) story.getClass().getField("said").get(story));
        }
        return said;
    }

    private Path compile(String source, String face) throws IOException {
        Path classes = Files.createDirectories(folder.resolve(face));
        Path file = Files.writeString(
                classes.resolve("Story.java"),
                IMPORTS + source.replace("class Story", "class Story implements " + face));
        String classPath =
                ClassPath.locationOf(Component.class) + File.pathSeparator + ClassPath.locationOf(HandOver.class);
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-g", "-proc:none", "-cp", classPath, file.toString()))
                .as(source)
                .isZero();
        return classes;
    }

    private static URLClassLoader loaderOf(Path classes) throws IOException {
        return new URLClassLoader(new URL[] {classes.toUri().toURL()}, HandOver.class.getClassLoader());
    }

    private static void write(Path file, byte[] bytes) {
        try {
            Files.write(file, bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
