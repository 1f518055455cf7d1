package dev.molt.internal.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.internal.core.project.Settings;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A jump repeats nothing outside the game, and is exact where frames have met a file or a thread. */
class OutsideEffectsTest extends TimeTest {
    private static final String APPEND = "Files.writeString(FILE, n + \";\", StandardOpenOption.APPEND);";

    @ParameterizedTest
    @ValueSource(
            strings = {
                APPEND,
                "try (Writer out = new FileWriter(FILE.toFile(), true)) { out.write(n + \";\"); }",
                "if (log == null) log = new PrintWriter(Files.newBufferedWriter(FILE)); else { log.print(n + \";\"); log.flush(); }",
                "Thread writer = new Thread(() -> { try { " + APPEND
                        + " } catch (IOException e) {} }); writer.start(); writer.join();"
            })
    void noJumpWritesAFileAgain(String statement) {
        beginWith("if (n % 10 == 0) { " + statement + " }");
        editor.run("step 45");
        String written = editor.read("out.txt");
        assertThat(written).endsWith("20;30;40;");

        for (int frame : new int[] {25, 10, 44, 9, 31}) {
            assertThat(number("a.A.n", "seek " + frame)).isEqualTo(frame);
        }
        assertThat(number("a.A.n", "seek 5", "step 30")).isEqualTo(35);
        editor.run("when a.position");
        assertThat(editor.read("out.txt")).isEqualTo(written);
        assertThat(log()).doesNotContain("warning", "error");
    }

    @Test
    void aJumpThatWouldWriteOnNewCodeIsRefusedUntilTheScriptAsksFirst() {
        beginWith("if (n % 10 == 0) { " + APPEND + " }");
        editor.run("step 25", "seek 5");
        change("A", "n++", "n += 1");

        assertThat(editor.refusal("seek 15")).contains("stays at frame 5", "frame 10", "A.java:4", "catchingUp()");
        assertThat(editor.refusal("trail a 0 25")).contains("A.java:4");
        assertThat(number("a.A.n")).isEqualTo(5);
        assertThat(result("status").get("suspended")).isEmpty();
        assertThat(log()).doesNotContain("error");

        change("A", "n % 10 == 0", "n % 10 == 0 && !world().catchingUp()");
        assertThat(number("a.A.n", "trail a 0 25", "trail off", "seek 15")).isEqualTo(15);
        assertThat(editor.read("out.txt")).isEqualTo("10;20;");
    }

    @Test
    void streamsThatEndInMemoryOrAtTheConsoleAreNoEffect() {
        beginWith(
                "new DataOutputStream(new ByteArrayOutputStream()).writeLong(n); new PrintWriter(System.out).print(\"\");");
        editor.run("step 10", "seek 2");
        change("A", "n++", "n += 1");
        assertThat(number("a.A.n", "seek 8")).isEqualTo(8);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "seen = world().host(StringBuilder.class).toString();",
                "class Kept { static Object host; } if (n == 1) Kept.host = world().host(StringBuilder.class); seen = \"\" + Kept.host;"
            })
    void whatAHostsObjectHeldForOneFrameShowsInThatFrame(String statement) {
        StringBuilder status = new StringBuilder("calm");
        beginWith(statement);
        session().world().context().setHostObjects(List.of(status));
        editor.run("step 4");
        status.replace(0, 4, "busy");
        editor.run("step 1");
        status.replace(0, 4, "calm");
        editor.run("step 5", "seek 5");
        assertThat(editor.get("a.A.seen")).isEqualTo("\"busy\"");
    }

    @Test
    void anIdentityHashThatALaterFrameOverwroteShowsAsItWas() {
        beginWith("seen = n == 5 ? \"\" + System.identityHashCode(new int[0]) : \"\";");
        editor.run("step 5");
        String seen = editor.get("a.A.seen");
        editor.run("step 5", "seek 5");
        assertThat(editor.get("a.A.seen")).isEqualTo(seen);
    }

    @Test
    void aFileThatHasChangedSinceItWasReadLeavesThePastAlone() {
        beginWith("if (n == 5) seen = Files.readString(FILE);");
        editor.write("out.txt", "old").run("step 20");
        editor.write("out.txt", "new").run("seek 9");
        assertThat(editor.get("a.A.seen")).isEqualTo("\"old\"");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Files.lines(FILE)", "Files.newBufferedReader(FILE).lines()"})
    void aLineThatALaterFrameTookFromAStreamShowsAsItWas(String lines) {
        beginWith("""
                class Kept { static java.util.stream.Stream<String> file; static java.util.Iterator<String> lines; }
                if (n == 1) Kept.lines = (Kept.file = %s).iterator();
                if (n == 10) Kept.file.close();
                seen = n == 4 || n == 7 ? Kept.lines.next() : "";""".formatted(lines));
        editor.write("out.txt", "a\nb\nc\nd\ne\n").run("step 10", "seek 4");
        assertThat(editor.get("a.A.seen")).isEqualTo("\"a\"");
    }

    @Test
    void whatAThreadDeliversArrivesInTheSameFrame() {
        beginWith("""
                if (n % 7 == 1) task = CompletableFuture.supplyAsync(System::nanoTime);
                if (n % 7 == 4) seen = "" + task.get();""");
        editor.run("step 19");
        String seen = editor.get("a.A.seen");
        editor.run("step 20", "seek 19");
        assertThat(editor.get("a.A.seen")).isEqualTo(seen);
        assertThat(log()).doesNotContain(SECOND_RUN_DIFFERS);
    }

    @Test
    void aFileThatALaterFrameTookFromAListingShowsAsItWas() {
        beginWith("""
                class Kept { static DirectoryStream<Path> folder; static java.util.Iterator<Path> files; }
                if (n == 1) Kept.files = (Kept.folder = Files.newDirectoryStream(FILE.getParent(), "out.*")).iterator();
                if (n == 10) Kept.folder.close();
                seen = n == 4 && Kept.files.hasNext() ? "" + Kept.files.next().getFileName() : "";""");
        editor.run("step 10", "seek 4");
        assertThat(editor.get("a.A.seen")).isEqualTo("\"out.txt\"");
    }

    private void beginWith(String statements) {
        editor.write("out.txt", "")
                .write("scripts/A.java", """
                import java.io.*; import java.nio.file.*; import java.util.concurrent.*;
                public class A extends dev.molt.Component { int n; String seen; PrintWriter log; Future<Long> task;
                    static final Path FILE = Path.of(java.net.URI.create("%s"));
                    public void update(float dt) { n++; try { %s } catch (Exception e) { throw new Error(e); } }
                    public void onStopped() { if (log != null) log.close(); }
                }""".formatted(folder.resolve("out.txt").toUri(), statements));
        editor.start(Settings.DEFAULT, false).run("spawn a A");
    }
}
