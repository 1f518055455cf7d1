package dev.molt.internal.core.audio;

import static org.awaitility.Awaitility.await;

import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.project.Settings;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.core.script.CatchUp;
import dev.molt.internal.core.session.FixedScripts;
import dev.molt.internal.core.world.LiveWorld;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test an audio whose mixed samples it can pull, as numbers from -1 to 1. */
@Timeout(60)
abstract class AudioTest {
    static final int BLOCK = Mixer.BLOCK_FRAMES;
    static final double EXACT = 1e-4;

    final Log log = new Log();
    final PulledSink sink = new PulledSink();
    Path assets;
    LiveWorld world;
    CatchUp catchUp;
    LiveAudio audio;

    record Heard(double[] left, double[] right) {}

    @BeforeEach
    void makeAudio(@TempDir Path folder) throws IOException {
        assets = Files.createDirectory(folder.resolve("assets"));
        world = new LiveWorld(Project.at(folder), Settings.DEFAULT, new FixedScripts() {}, log);
        catchUp = world.context().catchUp();
        audio = world.audio();
        audio.soundThrough(sink);
    }

    @AfterEach
    void closeAudio() {
        audio.close();
        sink.release();
    }

    /** Made by oggenc from sines of amplitude 0.5. */
    static byte[] fixture(String name) throws IOException {
        try (InputStream in = AudioTest.class.getResourceAsStream(name)) {
            return in.readAllBytes();
        }
    }

    static double sine(double hertz, int frame, int rate) {
        return 0.5 * Math.sin(2 * Math.PI * hertz * frame / rate);
    }

    static double greatestError(double[] samples, int from, int to, IntToDoubleFunction expected) {
        return IntStream.range(from, to)
                .mapToDouble(i -> Math.abs(samples[i] - expected.applyAsDouble(i)))
                .max()
                .orElseThrow();
    }

    static void eventually(Callable<Boolean> condition) {
        await().pollInterval(Duration.ofMillis(1))
                .atMost(Duration.ofSeconds(30))
                .until(condition);
    }

    void save(String name, byte[] content) throws IOException {
        Files.write(assets.resolve(name), content);
        audio.assetsChanged();
    }

    List<String> warnings() {
        return log.latest().stream().map(Log.Entry::text).toList();
    }

    /** Ends a frame, waits for the file to be read, and returns at least that many frames from the first block that is not silent. */
    Heard hear(int frames) throws InterruptedException {
        audio.publish(true);
        short[] first = sink.pull();
        while (Arrays.equals(first, new short[first.length])) {
            first = sink.pull();
        }
        return beginningWith(first, frames);
    }

    /** Ends a frame, and returns the left channel of the next blocks. */
    double[] next(int blocks, boolean playing) throws InterruptedException {
        audio.publish(playing);
        return beginningWith(sink.pull(), blocks * BLOCK).left;
    }

    /** What is heard once any fade has ended. */
    double level() throws InterruptedException {
        return next(3, true)[3 * BLOCK - 1];
    }

    private Heard beginningWith(short[] first, int frames) throws InterruptedException {
        int length = (frames + BLOCK - 1) / BLOCK * BLOCK;
        Heard heard = new Heard(new double[length], new double[length]);
        for (int at = 0; at < length; at += BLOCK) {
            short[] block = at == 0 ? first : sink.pull();
            for (int i = 0; i < BLOCK; i++) {
                heard.left[at + i] = block[2 * i] / 32_767.0;
                heard.right[at + i] = block[2 * i + 1] / 32_767.0;
            }
        }
        return heard;
    }
}
