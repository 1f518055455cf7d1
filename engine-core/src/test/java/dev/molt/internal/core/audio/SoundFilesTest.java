package dev.molt.internal.core.audio;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SoundFilesTest extends AudioTest {
    @ParameterizedTest
    @CsvSource({
        "44100, 1, 8, false, false, 0.01",
        "44100, 2, 16, false, false, 0.0001",
        "44100, 2, 24, false, false, 0.0001",
        "44100, 1, 32, false, false, 0.0001",
        "44100, 2, 32, true, false, 0.0001",
        "44100, 1, 64, true, false, 0.0001",
        "44100, 2, 24, false, true, 0.0001",
        "44100, 2, 32, true, true, 0.0001",
        "8000, 1, 16, false, false, 0.002",
        "48000, 2, 16, false, false, 0.0002",
        "192000, 2, 16, false, false, 0.0002"
    })
    void eachKindOfWavSoundsAsRecorded(
            int rate, int channels, int bits, boolean floats, boolean extensible, double error) throws Exception {
        Wav kind = new Wav(rate, channels, bits, floats, extensible);
        save("a.wav", kind.of(rate / 10, (frame, channel) -> sine(300 + 200 * channel, frame, rate)));
        audio.play("a.wav");
        Heard heard = hear(5000);

        assertThat(greatestError(heard.left(), 10, 4390, i -> sine(300, i, 44_100)))
                .isLessThan(error);
        assertThat(greatestError(heard.right(), 10, 4390, i -> sine(100 + 200 * channels, i, 44_100)))
                .isLessThan(error);
        assertThat(greatestError(heard.left(), 4412, 5000, i -> 0)).isZero();
    }

    @Test
    void surroundIsFoldedIntoLeftAndRight() throws Exception {
        double[] speakers = {0.1, 0.2, 0.1, 0, 0, 0.3};
        save("a.wav", new Wav(44_100, 6, 16, false, true).of(100, (frame, channel) -> speakers[channel]));
        audio.play("a.wav");
        Heard heard = hear(100);
        assertThat(heard.left()[50]).isCloseTo(0.1 + 0.1 * Math.sqrt(0.5), within(EXACT));
        assertThat(heard.right()[50]).isCloseTo(0.2 + 0.4 * Math.sqrt(0.5), within(EXACT));
    }

    @Test
    void anOggSoundsAsRecordedAndEndsWithItsLastSample() throws Exception {
        save("a.ogg", fixture("stereo.ogg"));
        audio.play("a.ogg");
        Heard heard = hear(5000);
        assertThat(greatestError(heard.left(), 0, 4410, i -> sine(441, i, 44_100)))
                .isLessThan(0.05);
        assertThat(greatestError(heard.right(), 0, 4410, i -> sine(882, i, 44_100)))
                .isLessThan(0.05);
        assertThat(greatestError(heard.left(), 4410, 5000, i -> 0)).isZero();
    }

    @ParameterizedTest
    @CsvSource({"stereo.ogg, 4410, false", "long.ogg, 270000, true", "short.wav, 100, false", "long.wav, 270000, true"})
    void musicLoopsExactlyAndALongFileIsNotDecodedWhole(String name, int frames, boolean streams) throws Exception {
        byte[] content = name.endsWith(".ogg")
                ? fixture(name)
                : Wav.MONO.of(frames, (frame, channel) -> sine(441, frame, 44_100));
        save(name, content);
        audio.music(name);
        double[] heard = hear(frames + 3000).left();

        assertThat(greatestError(heard, frames, frames + 3000, i -> heard[i - frames]))
                .isZero();
        assertThat(greatestError(heard, 0, frames + 3000, i -> sine(441, i % frames, 44_100)))
                .isLessThan(0.05);
        Clip clip = ClipDecoder.decode(name, content);
        assertThat(clip instanceof OggClip || clip instanceof WavClip).isEqualTo(streams);
    }

    @Test
    void aMissingFileHasItsOneWarningWhenTheFrameEnds() {
        for (int frame = 0; frame < 3; frame++) {
            audio.play("jump.wav");
            audio.music("../tune.ogg");
            audio.publish(false);
            assertThat(warnings())
                    .satisfiesExactly(
                            text -> assertThat(text).startsWith("assets/../tune.ogg cannot be played"),
                            text -> assertThat(text).startsWith("assets/jump.wav cannot be played: there is no such"));
        }
    }

    @Test
    void eachBadFileGivesOneWarningWithItsNameAndCause() throws IOException {
        byte[] wav = Wav.level(0.5, 1000);
        byte[] ogg = fixture("long.ogg");
        byte[] damaged = ogg.clone();
        damaged[ogg.length / 2] ^= 1;
        byte[] compressed = wav.clone();
        compressed[20] = 2;
        record Bad(byte[] content, String cause) {}
        Map<String, Bad> files = Map.of(
                "empty.wav", new Bad(new byte[0], "it is empty"),
                "text.wav", new Bad(new byte[] {'t', 'e', 'x', 't'}, "neither WAV nor Ogg Vorbis"),
                "header.wav", new Bad(Arrays.copyOf(wav, 30), "header is damaged"),
                "adpcm.wav", new Bad(compressed, "compressed"),
                "half.wav", new Bad(Arrays.copyOf(wav, 1000), "half-written"),
                "nothing.wav", new Bad(Wav.level(0, 0), "holds no sound"),
                "half.ogg", new Bad(Arrays.copyOf(ogg, ogg.length - 1), "half-written"),
                "damaged.ogg", new Bad(damaged, "data is damaged"),
                "surround.ogg", new Bad(fixture("surround.ogg"), "3 channels"));
        for (String name : files.keySet()) {
            save(name, files.get(name).content);
        }
        try (RandomAccessFile huge =
                new RandomAccessFile(assets.resolve("huge.wav").toFile(), "rw")) {
            huge.setLength(257L << 20);
        }
        for (int frame = 0; frame < 3; frame++) {
            files.keySet().forEach(audio::play);
            audio.play("huge.wav");
            audio.publish(true);
            audio.assetsChanged();
        }
        audio.close();

        assertThat(warnings()).hasSize(files.size() + 1).anyMatch(text -> text.matches("assets/huge.wav .*256 MiB.*"));
        files.forEach((name, bad) -> assertThat(warnings())
                .filteredOn(text -> text.startsWith("assets/" + name + " cannot be played: "))
                .singleElement()
                .asString()
                .contains(bad.cause));
    }

    @Test
    void musicFollowsItsFileAndKeepsTheLastGoodVersion() throws Exception {
        audio.music("a.wav");
        assertThat(level()).isZero();
        save("a.wav", Wav.level(0.25, 100));
        assertThat(hear(1).left()[0]).isCloseTo(0.25, within(EXACT));

        save("a.wav", Arrays.copyOf(Wav.level(0.5, 1000), 500));
        eventually(() -> warnings().size() == 2);
        Files.delete(assets.resolve("a.wav"));
        audio.assetsChanged();
        eventually(() -> warnings().size() == 3);
        assertThat(warnings().subList(1, 3)).allMatch(text -> text.endsWith("Its last good version stays."));
        assertThat(level()).isCloseTo(0.25, within(EXACT));

        save("a.wav", Wav.level(0.5, 1000));
        eventually(() -> Math.abs(level() - 0.5) < EXACT);
        audio.music("a.wav").stop();
        audio.play("a.wav").setVolume(0.2f);
        assertThat(level()).isCloseTo(0.1, within(EXACT));
    }

    @Test
    void aSampleThatIsNoNumberIsSilence() throws Exception {
        save("a.wav", new Wav(44_100, 1, 32, true, false).of(2000, (frame, channel) -> frame == 5 ? Double.NaN : 0.5));
        audio.play("a.wav");
        assertThat(greatestError(hear(2000).left(), 0, 2000, i -> i == 5 ? 0 : 0.5))
                .isLessThan(EXACT);
    }
}
