package dev.molt.internal.core.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.molt.MoltException;
import dev.molt.internal.core.chance.ClockLog;
import dev.molt.internal.core.input.AxisValues;
import dev.molt.internal.core.input.FrameInput;
import dev.molt.internal.core.input.InputLog;
import dev.molt.internal.core.input.WindowState;
import dev.molt.internal.core.jdk.RegionalSettings;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.keys.Actions;
import dev.molt.internal.core.keys.KeyNames;
import dev.molt.internal.core.keys.KeySet;
import dev.molt.internal.core.keys.PadNames;
import dev.molt.internal.core.project.InputSettings;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.project.Settings;
import dev.molt.internal.core.storage.SavedGameRead;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplayFileTest {
    private static final Replay.Start START = Replay.Start.of("main", null, Settings.DEFAULT, RegionalSettings.now());

    @TempDir
    Path folder;

    @Test
    void everyFramesInputComesBackBitForBit() {
        Random random = new Random(1);
        InputLog input = new InputLog();
        FrameInput latest = START.idleInput();
        for (int frame = 0; frame < 3000; frame++) {
            latest = frame < 5 || random.nextBoolean()
                    ? latest.continued()
                    : new FrameInput(
                            someKeys(random),
                            someKeys(random),
                            someKeys(random),
                            anyFloat(random),
                            -0f,
                            latest.axes().with(random.nextInt(PadNames.AXES.size()), random.nextFloat()),
                            random.nextInt(3) - 1,
                            random.nextBoolean() ? "" : "\"Zoë\" \uD83D\uDE00",
                            new WindowState(random.nextBoolean(), random.nextInt(2), random.nextInt(2)),
                            random.nextFloat());
            input.add(latest);
        }
        InputLog read = ReplayReader.read("it", write(input)).input();
        assertThat(read.frames()).isEqualTo(3000);
        for (int frame = 0; frame < 3000; frame++) {
            assertThat(read.at(frame)).isEqualTo(input.at(frame));
        }
    }

    @Test
    void aMinuteOfAMovingStickTakesLittleRoom() {
        InputLog input = new InputLog();
        for (int frame = 0; frame < 3600; frame++) {
            AxisValues circling = AxisValues.AT_REST
                    .with(0, Math.round(128 * Math.cos(frame / 7.0)) / 128f)
                    .with(1, Math.round(128 * Math.sin(frame / 7.0)) / 128f);
            input.add(START.idleInput().withAxes(circling));
        }
        Path file = write(input);
        assertThat(file.toFile().length()).isLessThan(20_000);
        assertThat(ReplayReader.read("it", file).input().entries()).isEqualTo(input.entries());
    }

    @Test
    void aReplayKeepsItsActionsAndGainsThoseThatAreNewInTheProject() {
        Path file = folder.resolve("replay.json");
        Replay.Start start = Replay.Start.of("main", null, withActions("{'jump': ['space']}"), RegionalSettings.now());
        ReplayWriter.write(new Replay(start, 0, null, new InputLog(), new TreeMap<>(), List.of()), file);
        Settings played = ReplayReader.read("it", file).start().settings(withActions("{'jump': [], 'dash': ['x']}"));
        assertThat(played.input())
                .isEqualTo(withActions("{'jump': ['space'], 'dash': ['x']}").input());
    }

    private static Settings withActions(String json) {
        Actions actions = Actions.read(Json.parse(json).orElseThrow());
        return Settings.DEFAULT.withInput(new InputSettings(actions, 0));
    }

    @Test
    void aFileThatIsCutAnywhereIsRefusedByName() throws IOException {
        String whole = sample().strip();
        for (int length = 0; length < whole.length(); length++) {
            assertRefused(whole.substring(0, length), "");
        }
    }

    @Test
    void aDamagedOrNewerFileIsRefusedWithItsCause() throws IOException {
        String whole = sample();
        assertRefused(whole.replace("\"format\": 2", "\"format\": 3, \"sound\": []"), "newer Molt");
        assertRefused(whole.replace("\"held\"", "\"hold\""), "input[0].hold");
        assertRefused(whole.replace("\"left\"", "\"lfet\""), "Did you mean 'left'?");
        assertRefused(whole.replace("pad-left-x", "pad-lfet-x"), "Did you mean 'pad-left-x'?");
        assertRefused(whole.replace("H4s", "AAA"), "axes.pad-left-x");
        assertRefused(whole.replace("\"frame\":0", "\"frame\":1"), "beyond the replay's end");
        assertRefused(whole.replace("\"tickRate\": 60", "\"tickRate\": 0"), "tickRate");
        assertRefused(whole.replace("\"checks\": []", "\"checks\": [{\"frame\":1},{\"frame\":0}]"), "out of order");
        assertRefused(
                whole.replace("\"checks\": []", "\"checks\": [{\"frame\":1,\"changes\":{\"a\":3}}]"),
                "checks[0].changes.a");
    }

    @Test
    void savedGamesComeBackAndDamagedBytesAreRefused() throws IOException {
        List<SavedGameRead> reads = List.of(
                new SavedGameRead("slots/1", 0, Optional.empty()),
                new SavedGameRead("slots/1", 9, Optional.of(new byte[1 << 20])));
        Path file = folder.resolve("replay.json");
        ReplayWriter.write(
                new Replay(
                        START,
                        0,
                        new Replay.Surroundings(new ClockLog(60), reads),
                        new InputLog(),
                        new TreeMap<>(),
                        List.of()),
                file);
        assertThat(ReplayReader.read("it", file).surroundings().savedGames())
                .usingRecursiveComparison()
                // By itself, AssertJ takes seconds to go through a megabyte.
                .withEqualsForType(Arrays::equals, byte[].class)
                .isEqualTo(reads);

        String whole = Files.readString(file);
        assertThat(whole).hasSizeLessThan(2000);
        assertRefused(whole.replace("\"H4s", "\"AAA"), "savedGames[1].content");
        assertRefused(
                whole.replace("\"checks\"", "\"clock\": \"" + PackedBytes.pack(new byte[3]) + "\", \"checks\""),
                "damaged");
    }

    @Test
    void aNameCannotLeaveTheFolderOfReplays() {
        assertThatThrownBy(() -> Project.at(folder).replay("../molt")).hasMessageContaining("not inside replays/");
    }

    private void assertRefused(String text, String cause) throws IOException {
        Path file = Files.writeString(folder.resolve("bad.json"), text);
        assertThatThrownBy(() -> ReplayReader.read("bad.json", file))
                .isInstanceOf(MoltException.class)
                .hasMessageStartingWith("bad.json:")
                .hasMessageContaining(cause);
    }

    private String sample() throws IOException {
        InputLog input = new InputLog();
        KeySet left = KeySet.of(List.of("left"));
        input.add(new FrameInput(
                left, left, KeySet.NONE, 2, 3, AxisValues.AT_REST.with(0, 1), 0, "", WindowState.DEFAULT, 0.5f));
        return Files.readString(write(input));
    }

    private Path write(InputLog input) {
        Path file = folder.resolve("replay.json");
        ReplayWriter.write(new Replay(START, Long.MIN_VALUE, null, input, new TreeMap<>(), List.of()), file);
        return file;
    }

    private static KeySet someKeys(Random random) {
        return KeySet.NONE.with(random.nextInt(KeyNames.ALL.size()), random.nextBoolean());
    }

    private static float anyFloat(Random random) {
        return Float.intBitsToFloat(random.nextInt());
    }
}
