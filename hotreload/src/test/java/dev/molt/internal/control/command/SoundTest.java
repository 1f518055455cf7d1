package dev.molt.internal.control.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.internal.core.audio.Sink;
import dev.molt.internal.core.project.Settings;
import dev.molt.internal.history.TimeTest;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.concurrent.locks.LockSupport;
import javax.sound.sampled.AudioFileFormat;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.AudioInputStream;
import javax.sound.sampled.AudioSystem;
import org.junit.jupiter.api.Test;

/** Each file holds one constant value, so the mixed value says which of them are playing. */
class SoundTest extends TimeTest {
    private static final String PLAYER = """
            dev.molt.audio.Sound tune; List<dev.molt.audio.Sound> effects = new ArrayList<>();
            public void update(float dt) {
                if (world().frame() == 0) tune = world().audio().music("1.wav");
                if (world().frame() == 100) tune = world().audio().music("2.wav");
                if (input().pressed("space")) effects.add(world().audio().play("8.wav").setPitch(0));
                world().setPaused(false);
            }
            """;

    private volatile long heard;

    private final class Ear implements Sink {
        @Override
        public void open() {}

        @Override
        public void write(short[] samples) {
            heard = Math.round(samples[0] / 257.0);
            LockSupport.parkNanos(2_000_000);
        }

        @Override
        public void close() {}
    }

    /** At the lowest pitch it lasts over 20 minutes. */
    private void saveSound(String name, int value) throws IOException {
        byte[] samples = new byte[16_000 + 2 * value];
        Arrays.fill(samples, (byte) value);
        AudioFormat format = new AudioFormat(100, 16, 1, true, false);
        AudioSystem.write(
                new AudioInputStream(new ByteArrayInputStream(samples), format, samples.length / 2),
                AudioFileFormat.Type.WAVE,
                Files.createDirectories(folder.resolve("assets")).resolve(name).toFile());
    }

    private void start(String script) throws IOException {
        for (int value : new int[] {1, 2, 8}) {
            saveSound(value + ".wav", value);
        }
        editor.script("A", script).start(Settings.DEFAULT, false).run("spawn a A");
        session().world().audio().soundThrough(new Ear());
    }

    private void assertHears(int value, String... commands) {
        editor.run(commands);
        eventually(() -> assertThat(heard).as(log()).isEqualTo(value));
    }

    @Test
    void soundFollowsPauseReloadsJumpsSavedFilesAndStop() throws IOException {
        start(PLAYER);
        assertHears(10, "step 200", "play", "key space down");
        assertHears(0, "pause");
        assertHears(10, "play");
        change("A", "extends Component {", "extends Component implements Cloneable { int added;");
        change("A", "world().setPaused(false);", "if (added > 0) effects.get(0).setVolume(2);");
        assertThat(log()).contains("swap", "patch");
        assertHears(18, "set a.A.added 1");

        assertHears(0, "seek 3");
        assertHears(1, "speed 0.01", "playback");
        assertHears(2, "seek 120", "playback");
        saveSound("2.wav", 4);
        assertHears(4, "reload");
        assertHears(0, "stop");
        assertThat(log()).doesNotContain("warning", "error");
    }

    @Test
    void handlesAndTheVolumeGoBackInTime() throws IOException {
        start("""
                public dev.molt.audio.Sound effect; float sum;
                public void update(float dt) {
                    var audio = world().audio();
                    if (world().frame() % 9 == 0) effect = audio.play("8.wav");
                    var tune = audio.music(world().frame() % 20 < 10 ? "1.wav" : "2.wav");
                    sum += effect.setPitch(effect.pitch() + 1).pitch() + tune.setVolume(tune.volume() + 1).volume();
                    audio.setVolume(audio.volume() + 0.1f);
                    sum += audio.volume();
                }
                """);
        assertGoesBack("a.A.sum");
        assertThat(editor.saved()).doesNotContain("effect");
        assertThat(log()).doesNotContain("warning", "error");
    }

    @Test
    void musicOutlastsTheParkingOfItsScriptWhichGetsItsHandleBack() throws IOException {
        start(PLAYER.replace("music(\"2.wav\")", "music(\"2.wav\").setPitch(3)"));
        assertHears(2, "step 200", "play");
        editor.delete("scripts/A.java").run("reload");
        assertThat(log()).contains("is parked").doesNotContain("but for");
        editor.script("A", "dev.molt.audio.Sound tune; public void update(float dt) { tune.setVolume(tune.pitch()); }");
        assertHears(6, "reload");
    }
}
