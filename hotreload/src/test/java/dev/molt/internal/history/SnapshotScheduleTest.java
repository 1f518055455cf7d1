package dev.molt.internal.history;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SnapshotScheduleTest {
    private static final long MILLISECOND = 1_000_000;

    private final SnapshotSchedule schedule = new SnapshotSchedule(60, 60);

    @Test
    void snapshotsTakeAFixedShareOfTheFramesTime() {
        snapshotsTook(1);
        assertThat(framesUntilDue(MILLISECOND / 10)).isEqualTo(250);
    }

    @Test
    void aSlowSnapshotDoesNotDelayTheNext() {
        snapshotsTook(1);
        schedule.noteSnapshot(300 * MILLISECOND);
        assertThat(framesUntilDue(MILLISECOND / 10)).isEqualTo(250);
    }

    @Test
    void heavyFramesGetSnapshotsForAHundredthOfTheTimePlayed() {
        snapshotsTook(20);
        assertThat(framesUntilDue(MILLISECOND)).isEqualTo(120);
    }

    @Test
    void evenIdleFramesGetASnapshotForEachLengthOfTheHistory() {
        snapshotsTook(20);
        assertThat(framesUntilDue(1)).isEqualTo(3600);
    }

    @Test
    void aReloadBringsTheNextSnapshotForward() {
        snapshotsTook(1);
        schedule.noteReload();
        assertThat(schedule.isDue()).isTrue();
    }

    private void snapshotsTook(long millis) {
        for (int i = 0; i < 10; i++) {
            schedule.noteSnapshot(millis * MILLISECOND);
        }
    }

    private int framesUntilDue(long nanosOfAFrame) {
        int frames = 0;
        for (; !schedule.isDue(); frames++) {
            schedule.noteFrame(nanosOfAFrame);
        }
        return frames;
    }
}
