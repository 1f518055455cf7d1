package dev.molt.internal.core.audio;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Sound files as other programs write them. sweep.ogg is a rising tone in several pages, and cover.ogg has it in one, after a picture. */
class ForeignSoundFilesTest {
    private static final int SWEEP_FRAMES = 22_050;
    private static final int POSITION_AT = 6;
    private static final int CHECKSUM_AT = 22;
    private static final int SEGMENTS_AT = 26;

    @ParameterizedTest
    @CsvSource({"FFFFFFFF, 16", "FFFFFFFF, 24", "7FFFF000, 16", "7FFFFFD3, 16", "80000000, 32", "7FFF0000, 8", "0, 16"})
    void aWavFromAPipePlaysToTheEndOfTheFile(String length, int bits) throws IOException {
        byte[] whole = new Wav(44_100, 2, bits, bits == 32, bits > 16).of(1000, (frame, channel) -> frame / 2000.0);
        byte[] piped = whole.clone();
        int stated = Integer.parseUnsignedInt(length, 16);
        int lengthAt = new String(whole, ISO_8859_1).indexOf("data") + 4;
        ByteBuffer.wrap(piped).order(LITTLE_ENDIAN).putInt(4, stated).putInt(lengthAt, stated);

        assertThat(left(piped)).hasSize(1000).isEqualTo(left(whole));
    }

    @Test
    void theChunksAfterAnEmptyWavsDataAreNoSound() {
        byte[] file = joined(List.of(Wav.level(0, 0), "LIST\4\0\0\0INFO".getBytes(ISO_8859_1)));
        ByteBuffer.wrap(file).order(LITTLE_ENDIAN).putInt(4, file.length - 8);
        assertThatThrownBy(() -> left(file)).hasMessage("it holds no sound");
    }

    @ParameterizedTest
    @ValueSource(strings = {"sweep.ogg", "cover.ogg"})
    void theVorbisStreamPlaysWhateverElseTheFileHolds(String name) throws IOException {
        byte[] tagged = joined(List.of(AudioTest.fixture(name), Arrays.copyOf("TAG".getBytes(ISO_8859_1), 128)));
        float[] heard = left(tagged);
        assertThat(heard).hasSize(SWEEP_FRAMES);
        for (int i = 0; i < heard.length; i++) {
            assertThat((double) heard[i]).isCloseTo(AudioTest.sine(200 + 200.0 * i / 44_100, i, 44_100), within(0.1));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {50, 3000, 12_000, -900_000})
    void aCutOggBeginsAtTheCutAndEndsWithItsLastSample(int cut) throws IOException {
        float[] whole = left(AudioTest.fixture("sweep.ogg"));
        assertThat(left(withPositionsLowered("sweep.ogg", cut)))
                .isEqualTo(Arrays.copyOfRange(whole, Math.max(0, cut), whole.length));
    }

    @Test
    void aCutOggOfOnePageLosesItsStartAndNotItsEnd() throws IOException {
        float[] whole = left(AudioTest.fixture("cover.ogg"));
        float[] cut = left(withPositionsLowered("cover.ogg", 10_000));
        assertThat(cut)
                .hasSize(SWEEP_FRAMES - 10_000)
                .containsSequence(Arrays.copyOfRange(whole, 12_000, SWEEP_FRAMES));
    }

    @Test
    void pagesMayBeMissingOnlyBeforeTheFirstSound() throws IOException {
        float[] whole = left(AudioTest.fixture("sweep.ogg"));
        List<byte[]> pages = pagesOf("sweep.ogg");
        pages.remove(2);
        assertThat(left(joined(pages))).endsWith(Arrays.copyOfRange(whole, 10_000, SWEEP_FRAMES));
        pages.remove(3);
        assertThatThrownBy(() -> left(joined(pages))).hasMessage("its data is damaged");
    }

    @Test
    void chainedOggsPlayInTurnEachAtItsOwnRate() throws IOException {
        byte[] sweep = AudioTest.fixture("sweep.ogg");
        byte[] cover = AudioTest.fixture("cover.ogg");
        assertThat(left(joined(List.of(sweep, cover, sweep))))
                .hasSize(3 * SWEEP_FRAMES)
                .startsWith(left(sweep))
                .endsWith(left(sweep));

        float[] mixed = left(joined(List.of(AudioTest.fixture("slow.ogg"), sweep)));
        assertThat(mixed).hasSize(4410 + SWEEP_FRAMES).endsWith(left(sweep));
        for (int i = 0; i < 4400; i++) {
            assertThat((double) mixed[i]).isCloseTo(AudioTest.sine(441, i, 44_100), within(0.1));
        }
    }

    @Test
    void aBadLinkOfAChainIsNotDroppedInSilence() throws IOException {
        byte[] sweep = AudioTest.fixture("sweep.ogg");
        byte[] damaged = sweep.clone();
        damaged[40] ^= 1;
        assertThatThrownBy(() -> left(joined(List.of(sweep, damaged)))).hasMessageContaining("damaged");
        assertThatThrownBy(() -> left(joined(List.of(sweep, Arrays.copyOf(sweep, 40)))))
                .hasMessageContaining("ends too early");
        assertThatThrownBy(() -> left(joined(List.of(sweep, AudioTest.fixture("opus.ogg")))))
                .hasMessageContaining("it is Opus");
    }

    @ParameterizedTest
    @CsvSource({
        "49443304, MP3",
        "fffb9000, MP3",
        "fff15080, AAC",
        "664c6143, FLAC",
        "0000001c667479704d344120, MP4",
        "464f524d0000000a41494646, AIFF",
        "3026b275, WMA"
    })
    void anotherFormatIsNamedWithACommandThatConvertsIt(String start, String format) {
        assertThatThrownBy(() -> ClipDecoder.decode("music/a.b", HexFormat.of().parseHex(start)))
                .hasMessageStartingWith("it is " + format)
                .hasMessageEndingWith("`ffmpeg -i assets/music/a.b -vn -c:a libvorbis assets/music/a.ogg`");
    }

    @Test
    void theCommandQuotesNamesAndNeverOverwritesItsInput() {
        assertThatThrownBy(() -> ClipDecoder.decode("my tune.ogg", AudioTest.fixture("surround.ogg")))
                .hasMessageFindingMatch(
                        "-i .assets/my tune.ogg. -vn -ac 2 -c:a libvorbis .assets/my tune-converted.ogg.`");
    }

    private static float[] left(byte[] file) throws IOException {
        Clip clip = ClipDecoder.decode("a", file);
        assertThat(clip.rate()).isEqualTo(44_100);
        float[] stereo = new float[2 * (int) clip.frames()];
        clip.open().read(stereo);
        float[] left = new float[stereo.length / 2];
        IntStream.range(0, left.length).forEach(i -> left[i] = stereo[2 * i]);
        return left;
    }

    /** A program that cuts without encoding again marks the cut in this way. */
    private static byte[] withPositionsLowered(String name, int frames) throws IOException {
        List<byte[]> pages = pagesOf(name);
        for (byte[] page : pages) {
            ByteBuffer fields = ByteBuffer.wrap(page).order(LITTLE_ENDIAN);
            long position = fields.getLong(POSITION_AT);
            fields.putLong(POSITION_AT, position == 0 ? 0 : position - frames).putInt(CHECKSUM_AT, 0);
            int checksum = 0;
            for (byte each : page) {
                checksum ^= each << 24;
                for (int bit = 0; bit < Byte.SIZE; bit++) {
                    checksum = checksum << 1 ^ (checksum < 0 ? 0x04C11DB7 : 0);
                }
            }
            fields.putInt(CHECKSUM_AT, checksum);
        }
        return joined(pages);
    }

    private static List<byte[]> pagesOf(String name) throws IOException {
        byte[] file = AudioTest.fixture(name);
        List<byte[]> pages = new ArrayList<>();
        int at = 0;
        while (at < file.length) {
            int table = at + SEGMENTS_AT + 1;
            int body = table + Byte.toUnsignedInt(file[at + SEGMENTS_AT]);
            int end = body
                    + IntStream.range(table, body)
                            .map(i -> Byte.toUnsignedInt(file[i]))
                            .sum();
            pages.add(Arrays.copyOfRange(file, at, end));
            at = end;
        }
        return pages;
    }

    private static byte[] joined(List<byte[]> parts) {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        parts.forEach(all::writeBytes);
        return all.toByteArray();
    }
}
