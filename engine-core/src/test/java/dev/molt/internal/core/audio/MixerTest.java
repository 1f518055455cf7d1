package dev.molt.internal.core.audio;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.molt.Component;
import dev.molt.audio.Sound;
import dev.molt.kit.Sprite;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import javax.sound.sampled.LineUnavailableException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class MixerTest extends AudioTest {
    @BeforeEach
    void saveSounds() throws IOException {
        save("half.wav", Wav.level(0.5, 20_000));
        save("rising.wav", Wav.MONO.of(20_000, (frame, channel) -> rising(frame)));
    }

    private static double rising(int frame) {
        return (frame + 1) / 32_767.0;
    }

    private static void assertFades(double[] block, double from, double to) {
        assertThat(greatestError(block, 0, BLOCK, i -> from + (to - from) * i / BLOCK))
                .isLessThan(EXACT);
    }

    @Test
    void soundsAddUpAndBeginAtTheVolumeThatTheirFrameLeftThem() throws Exception {
        audio.music("half.wav").setVolume(0.2f);
        assertFades(hear(1).left(), 0.1, 0.1);
        Sound effect = audio.play("half.wav");
        assertThat(sink.pull()[0]).isEqualTo((short) 3277);
        effect.setVolume(0.5f);
        audio.play("half.wav").stop();
        assertFades(next(1, true), 0.35, 0.35);
    }

    @Test
    void changesOfVolumeAndStopsAreSpreadOverABlock() throws Exception {
        Sound sound = audio.play("half.wav");
        hear(1);
        sound.setVolume(0.5f);
        assertFades(next(1, true), 0.5, 0.25);
        audio.setVolume(0.4f);
        assertFades(next(1, true), 0.25, 0.1);
        sound.stop();
        assertFades(next(1, true), 0.1, 0);
        assertThat(next(2, true)).containsOnly(0);
    }

    @Test
    void musicAndEffectsHaveVolumesOfTheirOwn() throws Exception {
        audio.music("half.wav");
        audio.setVolume(0.5f);
        audio.setMusicVolume(0.4f);
        audio.setEffectsVolume(0);
        assertFades(hear(1).left(), 0.1, 0.1);
        audio.play("half.wav");
        audio.loop(owner(), "half.wav");
        assertThat(level()).isCloseTo(0.1, within(EXACT));
        audio.setEffectsVolume(1);
        assertThat(level()).isCloseTo(0.6, within(EXACT));
        audio.clear();
        assertThat(List.of(audio.musicVolume(), audio.effectsVolume())).containsOnly(1f);
    }

    @Test
    void panTurnsTheFarSpeakerDownWithoutAClick() throws Exception {
        Sound sound = audio.play("half.wav").setPan(-0.5f);
        Heard heard = hear(1);
        assertFades(heard.left(), 0.5, 0.5);
        assertFades(heard.right(), 0.25, 0.25);
        assertThat(sound.setPan(7).pan()).isEqualTo(1);
        assertFades(next(1, true), 0.5, 0);
        assertThat(sound.setPan(Float.NaN).pan()).isZero();
    }

    @Test
    void aLoopRepeatsUntilItIsStoppedOrItsOwnerIsRemoved() throws Exception {
        save("short.wav", Wav.level(0.25, 100));
        Component first = owner();
        audio.loop(first, "short.wav");
        Sound second = audio.loop(owner(), "short.wav");
        hear(1);
        assertThat(level()).isCloseTo(0.5, within(EXACT));
        first.actor().destroy();
        assertThat(level()).isCloseTo(0.25, within(EXACT));
        second.stop();
        assertThat(level()).isZero();
    }

    @Test
    void aLoopOfTheSameFileGoesOnAfterAJump() throws Exception {
        Sound before = audio.loop(owner(), "rising.wav");
        hear(BLOCK);
        catchUp.set(true);
        before.stop();
        audio.loop(owner(), "rising.wav");
        catchUp.set(false);
        audio.afterJump();
        assertThat(greatestError(next(1, true), 0, BLOCK, i -> rising(BLOCK + i)))
                .isLessThan(1e-5);
    }

    private Component owner() {
        return world.spawn("owner").add(Sprite.class);
    }

    @Test
    void aNewPitchGoesOnFromTheSamePlace() throws Exception {
        Sound sound = audio.play("rising.wav");
        hear(BLOCK);
        sound.setPitch(2);
        assertThat(greatestError(next(2, true), 0, 2 * BLOCK, i -> rising(BLOCK + 2 * i)))
                .isLessThan(1e-5);
    }

    @Test
    void aResampledLoopHasNoSeam() throws Exception {
        save("a.wav", new Wav(22_050, 1, 16, false, false).of(50, (frame, channel) -> sine(441, frame, 22_050)));
        audio.music("a.wav").setPitch(1.25f);
        assertThat(greatestError(hear(5000).left(), 2, 5000, i -> sine(441 * 1.25, i, 44_100)))
                .isLessThan(0.0003);
    }

    @Test
    void aPauseHoldsEachSoundInPlaceAndDropsNewEffects() throws Exception {
        audio.play("rising.wav");
        hear(BLOCK);
        audio.play("rising.wav");
        assertThat(greatestError(next(9, false), BLOCK, 9 * BLOCK, i -> 0)).isZero();
        assertThat(greatestError(next(2, true), BLOCK, 2 * BLOCK, i -> rising(2 * BLOCK + i)))
                .isLessThan(1e-5);
    }

    @Test
    void theSameMusicGoesOnUnlessItWasStopped() throws Exception {
        Sound music = audio.music("rising.wav");
        hear(BLOCK);
        assertThat(audio.music("rising.wav")).isSameAs(music);
        assertThat(next(1, true)[0]).isCloseTo(rising(BLOCK), within(1e-5));
        music.stop();
        audio.music("rising.wav");
        assertThat(next(2, true)[BLOCK]).isCloseTo(rising(BLOCK), within(1e-5));
        audio.music("half.wav");
        eventually(() -> Math.abs(level() - 0.5) < EXACT);
    }

    @Test
    void aLoudSumIsTurnedDownAndNeverWrapsAround() throws Exception {
        save("a.wav", Wav.MONO.of(20_000, (frame, channel) -> sine(441, frame, 44_100)));
        audio.play("a.wav").setVolume(16);
        double[] heard = hear(4000).left();
        assertThat(IntStream.range(0, 4000)).allMatch(i -> heard[i] * sine(441, i, 44_100) >= 0);
        assertThat(greatestError(heard, BLOCK, 4000, i -> 2 * sine(441, i, 44_100)))
                .isLessThan(0.001);
    }

    @Test
    void theOldestEffectGivesWayButNeverTheMusic() throws Exception {
        audio.music("half.wav").setVolume(0.2f);
        hear(1);
        audio.play("half.wav");
        assertThat(level()).isCloseTo(0.6, within(EXACT));
        for (int i = 0; i < 500; i++) {
            audio.play("half.wav").setVolume(0.01f);
        }
        assertThat(level()).isCloseTo(0.1 + VoiceScheduler.MAX_EFFECTS * 0.005, within(EXACT));
    }

    @Test
    void catchingUpIsSilentAndAJumpKeepsOnlyTheMusic() throws Exception {
        audio.music("rising.wav");
        hear(BLOCK);
        audio.play("rising.wav");
        next(1, true);
        catchUp.set(true);
        audio.play("rising.wav");
        audio.music("half.wav");
        audio.music("rising.wav");
        catchUp.set(false);
        audio.afterJump();
        assertThat(greatestError(next(2, true), BLOCK, 2 * BLOCK, i -> rising(2 * BLOCK + i)))
                .isLessThan(1e-5);
    }

    @Test
    void nothingStartsUntilThereIsSomethingToHearAndClosingEndsTheThread() throws Exception {
        audio.publish(true);
        audio.music("half.wav");
        audio.publish(false);
        audio.close();
        assertThat(sink.thread).isNull();

        audio.soundThrough(sink);
        hear(1);
        assertThat(sink.thread.isDaemon()).isTrue();
        audio.close();
        sink.release();
        sink.thread.join();
        assertThat(sink.closed).isTrue();
    }

    @Test
    void theMusicComesBackWithADeviceThatWasMissingOrLost() {
        AtomicInteger opens = new AtomicInteger();
        AtomicInteger closes = new AtomicInteger();
        AtomicInteger heardAtOpen = new AtomicInteger();
        audio.soundThrough(new Sink() {
            @Override
            public void open() throws LineUnavailableException {
                if (opens.incrementAndGet() == 1) {
                    throw new LineUnavailableException("missing");
                }
            }

            @Override
            public void write(short[] samples) throws LineUnavailableException {
                if (samples[0] != 0) {
                    heardAtOpen.set(opens.get());
                    throw new LineUnavailableException("lost");
                }
            }

            @Override
            public void close() {
                closes.incrementAndGet();
            }
        });
        audio.music("half.wav");
        audio.publish(true);
        eventually(() -> heardAtOpen.get() >= 3);
        assertThat(closes).hasValueGreaterThanOrEqualTo(2);
        assertThat(warnings()).isEmpty();
    }

    @Test
    void factorsAreKeptWithinTheirLimits() {
        Sound sound = audio.play("half.wav");
        List<Float> given = Arrays.asList(-1f, Float.NaN, 3f, Float.POSITIVE_INFINITY);
        assertThat(given.stream().map(factor -> sound.setVolume(factor).volume()))
                .containsExactly(0f, 0f, 3f, 16f);
        assertThat(given.stream().map(factor -> sound.setPitch(factor).pitch()))
                .containsExactly(0.0625f, 0.0625f, 3f, 16f);
    }
}
