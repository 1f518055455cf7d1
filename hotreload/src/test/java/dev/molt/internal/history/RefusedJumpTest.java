package dev.molt.internal.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What cannot be shown as it was is refused with its cause, and the world stays as it is. */
class RefusedJumpTest extends TimeTest {
    /** It counts in a system property, which no jump takes back, so each run of a frame gets another number. */
    private static final String OUTSIDE = "static long next() { long n = Long.getLong(\"molt.test.count\", 0) + 1;"
            + " System.setProperty(\"molt.test.count\", \"\" + n); return n; }";

    private static final String BODY = "static class Body { long id; native void step(); } int n;";

    @ParameterizedTest
    @CsvSource(delimiter = '¦', textBlock = """
            long stamp; ¦ stamp = next(); ¦ seek 3 ¦ a.A.stamp
            long stamp; ¦ stamp = next(); ¦ when a.A.stamp ¦ a.A.stamp
            static long stamp; ¦ stamp = next(); ¦ loop 3 5 ¦ A.stamp
            Map<String, Long> values = new HashMap<>(); ¦ values.put("now", next()); ¦ seek 3 ¦ a.A.values
            int unused; ¦ actor().scale().y = next(); ¦ seek 3 ¦ a.scale.y
            """)
    void framesThatDoNotRepeatAreRefusedWithTheField(String member, String statement, String command, String field) {
        begin(OUTSIDE + member + " int n; public void update(float dt) { n++; " + statement + " }");
        editor.run("step 9");
        assertThat(editor.refusal(command)).contains("stays at frame 9", "first in " + field + ". ", "Frame 0 can");
        assertThat(number("a.A.n")).isEqualTo(9);
        assertThat(number("a.A.n", "seek 0")).isZero();
    }

    @Test
    void framesAreCheckedEvenAfterACommandInThePast() {
        begin(OUTSIDE + "public int n; long stamp; public void update(float dt) { stamp = next(); }");
        editor.run("step 9", "seek 0", "set a.A.n 1", "step 6", "set a.A.n 2");
        assertThat(editor.refusal("seek 3")).contains("stays at frame 6", "first in a.A.stamp");
        assertThat(number("a.A.n")).isEqualTo(2);
    }

    @Test
    void whatOnlyDrawUsesDoesNotStandInTheWayButWhatAFrameReadsFromItDoes() {
        begin("""
                public boolean reads; int n, draws, seen; final org.joml.Vector2f scratch = new org.joml.Vector2f();
                public void update(float dt) { n++; if (reads) seen = draws; }
                public void draw(Canvas c) { scratch.set(n, 1); draws++; }""");
        editor.run("step 5", "screenshot " + folder.resolve("a.png"), "step 4");
        assertThat(number("a.A.n", "seek 7")).isEqualTo(7);
        editor.run("set a.A.reads true", "step", "screenshot " + folder.resolve("a.png"), "step 4");
        assertThat(editor.refusal("seek 10")).contains("first in a.A.seen");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', textBlock = """
            List<Body> bodies = List.of(new Body()); ¦ A.bodies holds a A$Body
            static final Body GROUND = new Body(); ¦ A.GROUND holds a A$Body
            java.util.zip.Deflater packer = new java.util.zip.Deflater(); ¦ A.packer holds a java.util.zip.Deflater
            """)
    void nativeStateIsRefusedWithTheFieldThatHoldsIt(String member, String message) {
        begin(BODY + member + " public void update(float dt) { n++; }");
        editor.run("step 9");
        for (String command : List.of("seek 3", "loop 3 5", "trail a 0 5", "when a.A.n")) {
            assertThat(editor.refusal(command)).contains(message, "native state");
        }
        assertThat(number("a.A.n", "step")).isEqualTo(10);
    }

    @Test
    void aFrameThatHeldNativeStateStaysOutOfReachOnceThatIsGone() {
        begin(BODY + "Body body = new Body(); public void update(float dt) { if (++n == 5) body = null; }");
        editor.run("step 9");
        assertThat(editor.refusal("seek 3")).contains("stays at frame 9", "A.body holds");
    }
}
