package dev.molt.internal.core.session;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class FrameScheduleTest {
    private static final long MILLI = 1_000_000;

    private static int framesDueAt(FrameSchedule schedule, long now) {
        int frames = 0;
        while (schedule.nanosUntilDue(now) <= 0) {
            schedule.begin(now);
            frames++;
        }
        return frames;
    }

    @Test
    void lateWakingDoesNotSlowTheGame() {
        FrameSchedule schedule = new FrameSchedule(100, 0);
        int frames = 0;
        for (long now = 0; now <= 990 * MILLI; now += 15 * MILLI) {
            frames += framesDueAt(schedule, now);
        }
        assertThat(frames).isEqualTo(100);
    }

    @Test
    void aStallIsNotMadeUp() {
        FrameSchedule schedule = new FrameSchedule(100, 0);
        framesDueAt(schedule, 0);
        assertThat(framesDueAt(schedule, 3000 * MILLI)).isEqualTo(1);
        assertThat(schedule.nanosUntilDue(3000 * MILLI)).isEqualTo(10 * MILLI);
    }

    @Test
    void aNewTickRateAppliesAtOnceAndTheSameRateChangesNothing() {
        FrameSchedule schedule = new FrameSchedule(1, 0);
        framesDueAt(schedule, 0);
        schedule.setTickRate(1, MILLI);
        assertThat(framesDueAt(schedule, MILLI)).isZero();
        schedule.setTickRate(100, MILLI);
        assertThat(framesDueAt(schedule, MILLI)).isEqualTo(1);
        assertThat(schedule.nanosUntilDue(MILLI)).isEqualTo(10 * MILLI);
    }
}
