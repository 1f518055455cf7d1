package dev.molt.internal.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.Component;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.script.Reflect;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What cannot be shown as it was is refused with its cause, and the world stays as it is. */
class RefusedJumpTest extends TimeTest {

    private static final String BODY = "static class Body { long id; native void step(); } int n;";

    @ParameterizedTest
    @CsvSource(delimiter = '¦', textBlock = """
            long stamp; ¦ stamp = poked; ¦ seek 3 ¦ a.A.stamp
            long stamp; ¦ stamp = poked; ¦ when a.A.n ¦ a.A.stamp
            static long stamp; ¦ stamp = poked; ¦ loop 3 5 ¦ A.stamp
            Map<String, Long> values = new HashMap<>(); ¦ values.put("now", poked); ¦ seek 3 ¦ a.A.values
            int unused; ¦ actor().scale().y = poked + 1; ¦ seek 3 ¦ a.scale.y
            """)
    void framesThatDoNotRepeatAreRefusedWithTheField(String member, String statement, String command, String field) {
        begin(member + " long poked; int n; public void update(float dt) { n++; " + statement + " poked = 0; }");
        editor.run("step 8");
        poke();
        editor.run("step");
        assertThat(editor.refusal(command)).contains("stays at frame 9", "first in " + field + ". ", "Frame 0 can");
        assertThat(number("a.A.n")).isEqualTo(9);
        assertThat(number("a.A.n", "seek 0")).isZero();
    }

    @Test
    void framesAreCheckedEvenAfterACommandInThePast() {
        begin("public int n; long poked, stamp; public void update(float dt) { stamp += poked; poked = 0; }");
        editor.run("step 9", "seek 0", "set a.A.n 1", "step 2");
        poke();
        editor.run("step 4", "set a.A.n 2");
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

    /** Changes the field {@code poked} between two frames, as a debugger can, without Molt noticing. */
    private void poke() {
        Component script = onGameThread(() -> session().world().first(Component.class));
        Reflect.set(Layout.of(script.getClass()).declaredField("poked"), script, 9L);
    }
}
