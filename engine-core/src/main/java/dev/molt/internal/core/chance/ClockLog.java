package dev.molt.internal.core.chance;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.DateTimeException;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * What the scripts of one play have read from the clock, and the time zone if they have asked for it. Safe on any
 * thread, as a built game's shutdown hook copies it while the game may still run.
 */
public final class ClockLog {
    private final int tickRate;
    private final ClockTrack nanos;
    private final ClockTrack millis;
    private @Nullable ZoneId zone;

    /** The number of game frames that this log has recorded, including those in which no script read the clock. */
    private long frames;

    public ClockLog(int tickRate) {
        this.tickRate = tickRate;
        nanos = new ClockTrack(ClockSource.NANOS, tickRate);
        millis = new ClockTrack(ClockSource.MILLIS, tickRate);
    }

    /** Reads what {@link #toBytes} wrote. */
    public static ClockLog fromBytes(byte[] bytes, int tickRate) throws IOException {
        ClockLog log = new ClockLog(tickRate);
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes));
        try {
            String zone = in.readUTF();
            log.zone = zone.isEmpty() ? null : ZoneId.of(zone);
        } catch (DateTimeException unknown) {
            throw new IOException(unknown);
        }
        log.nanos.read(in);
        log.millis.read(in);
        return log;
    }

    public synchronized byte[] toBytes() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(bytes)) {
            out.writeUTF(zone == null ? "" : zone.getId());
            nanos.write(out);
            millis.write(out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    public synchronized boolean isEmpty() {
        return zone == null && nanos.isEmpty() && millis.isEmpty();
    }

    /** Returns an independent copy that covers exactly {@code count} frames. */
    public synchronized ClockLog copyOf(long count) {
        ClockLog copy = new ClockLog(tickRate);
        nanos.copyTo(copy.nanos);
        millis.copyTo(copy.millis);
        copy.zone = zone;
        copy.truncate(count);
        return copy;
    }

    /** Discards all but the first {@code count} frames. */
    public synchronized void truncate(long count) {
        nanos.truncate(count);
        millis.truncate(count);
        frames = count;
    }

    synchronized void forgetBefore(long frame) {
        nanos.forgetBefore(frame);
        millis.forgetBefore(frame);
    }

    synchronized void extendTo(long count) {
        frames = Math.max(frames, count);
    }

    /** Reads the clock for a script. If {@code step} is null, as during {@code draw}, the reading is not recorded. */
    synchronized long read(ClockSource source, @Nullable Step step) {
        ClockTrack track = source == ClockSource.NANOS ? nanos : millis;
        return step == null ? track.readUnrecorded() : track.read(step, step.frame() < frames);
    }

    synchronized ZoneId zone() {
        zone = zone == null ? ZoneId.systemDefault() : zone;
        return zone;
    }
}
