package dev.molt.internal.history;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class RewindKitTest extends TimeTest {
    @Test
    void particlesGoBackAndComeAgainAsTheyWere() {
        begin("""
                dev.molt.kit.Particles fx; int living;
                public void start() { fx = actor().add(dev.molt.kit.Particles.class); fx.rate = 3000; }
                public void update(float dt) { living = fx.count(); }""");
        long early = number("a.A.living", "step 50");
        long late = number("a.A.living", "step 100");
        assertThat(early).isPositive().isNotEqualTo(late);
        assertThat(number("a.A.living", "seek 50")).isEqualTo(early);
        assertThat(number("a.A.living", "step 100")).isEqualTo(late);
        assertThat(log()).doesNotContain(SECOND_RUN_DIFFERS);
    }

    @Test
    void aMenusFocusAndItsHeldKeyGoBack() {
        begin("""
                dev.molt.kit.Ui ui; int a; int b;
                public void start() { ui = actor().add(dev.molt.kit.Ui.class); }
                public void update(float dt) { a = (int) ui.slider("A", a, 0, 99, 1); b = (int) ui.slider("B", b, 0, 99, 1); }""");
        long early = number("a.A.a", "step 5", "key right down", "step 45");
        long late =
                number("a.A.b", "key right up", "key down down", "step 2", "key down up", "key right down", "step 48");
        assertThat(early).isGreaterThan(1);
        assertThat(late).isGreaterThan(1);
        assertThat(number("a.A.a", "seek 50")).isEqualTo(early);
        assertThat(number("a.A.b", "seek 100")).isEqualTo(late);
        assertThat(log()).doesNotContain(SECOND_RUN_DIFFERS);
    }

    @Test
    void aSavedRecordGoesBackWithTheGameAndOutlastsAnEditOfItsParts() {
        String script = """
                record Save(%s) {} long seen;
                public void update(float dt) {
                    Save save = world().storage().readRecord("slot", new Save(%s));
                    seen = %s;
                    world().storage().writeRecord("slot", new Save(%s)); }""";
        begin(script.formatted("int n", "0", "save.n()", "save.n() + 1"));
        assertThat(number("a.A.seen", "step 10", "seek 4")).isEqualTo(3);
        assertThat(number("a.A.seen", "seek 10")).isEqualTo(9);

        editor.script(
                "A",
                script.formatted(
                        "int bonus, @FormerName(\"n\") long plays",
                        "100, 0",
                        "save.bonus() + save.plays()",
                        "save.bonus(), save.plays() + 1"));
        assertThat(number("a.A.seen", "reload", "step 2")).isEqualTo(111);
        assertThat(log()).doesNotContain(SECOND_RUN_DIFFERS);
    }
}
