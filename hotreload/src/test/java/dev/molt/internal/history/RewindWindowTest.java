package dev.molt.internal.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.internal.core.world.RealWindow;
import org.junit.jupiter.api.Test;

/** The window's mode and shape are input: a frame that is run again sees what it saw before. */
class RewindWindowTest extends TimeTest {
    private static final String GAME = """
            String seen = ""; long sum;
            public void start() { world().window().setScaling(dev.molt.window.Window.Scaling.EXPAND); }
            public void update(float dt) {
                if (input().pressed("f")) world().window().setFullscreen(!world().window().fullscreen());
                world().window().setTitle("at " + world().frame());
                seen = (int) world().viewSize().x() + "x" + (int) world().viewSize().y() + " " + world().window().fullscreen();
                sum += seen.hashCode() + (long) world().camera().position().x;
            }""";

    private RealWindow window() {
        return session().world().context().realWindow();
    }

    private String seen(String... commands) {
        editor.run(commands);
        return result("get a.A.seen").asText();
    }

    @Test
    void aJumpShowsTheRecordedWindowAndLeavesTheRealOneAlone() {
        begin(GAME);
        assertThat(seen("step 5")).isEqualTo("1280x720 false");
        window().resize(2000, 720);
        assertThat(seen("step 5")).isEqualTo("2000x720 false");
        assertThat(seen("key f down", "step 5")).isEqualTo("2000x720 true");
        assertThat(window().fullscreen()).isTrue();
        window().setFullscreen(false);
        window().resize(640, 640);
        assertThat(seen("step 5")).isEqualTo("1280x1280 false");
        long sum = number("a.A.sum");

        assertThat(seen("seek 3")).isEqualTo("1280x720 false");
        assertThat(seen("seek 8")).isEqualTo("2000x720 false");
        assertThat(seen("step 5")).isEqualTo("2000x720 true");
        assertThat(window().fullscreen()).isFalse();
        assertThat(number("a.A.sum", "seek 20", "rerun")).isEqualTo(sum);
        assertThat(seen("seek 12", "key z down", "step")).isEqualTo("1280x1280 false");
        assertThat(log()).doesNotContain(SECOND_RUN_DIFFERS);
    }

    @Test
    void stopReturnsToTheDefaultsButStaysFullscreen() {
        begin(GAME);
        window().resize(2000, 720);
        editor.run("key f down", "step 5", "stop");
        assertThat(session().world().viewSize().x()).isEqualTo(1280);
        assertThat(session().world().window().look(null).title()).isEqualTo("Molt");
        assertThat(seen("step 2")).isEqualTo("2000x720 true");
    }

    @Test
    void loopsAndVolumesGoBackInTimeAndSurviveASwap() {
        begin("""
                dev.molt.audio.Sound hum; float heard; /*more*/
                public void update(float dt) {
                    if (world().frame() % 20 == 2) hum = world().audio().loop(this, "hum.wav");
                    if (world().frame() % 20 == 12) hum.stop();
                    world().audio().setMusicVolume(world().audio().musicVolume() * 0.99f);
                    if (hum != null) heard = hum.setPan(hum.pan() + 0.01f).pan() + world().audio().musicVolume();
                }""");
        assertGoesBack("a.A.heard");
        String before = editor.get("a.A.heard");
        change("A", "extends Component", "extends Component implements Cloneable");
        editor.run("step 5", "seek 70");
        assertThat(editor.get("a.A.heard")).isEqualTo(before);
    }
}
