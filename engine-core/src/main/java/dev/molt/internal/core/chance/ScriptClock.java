package dev.molt.internal.core.chance;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Calendar;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/**
 * What rewritten scripts call in place of the JDK's clocks. Each method has the name of the one that it replaces.
 * Outside a recorded or replayed game, it gives the real time.
 */
public final class ScriptClock extends Clock {
    private final ZoneId zone;

    private ScriptClock(ZoneId zone) {
        this.zone = zone;
    }

    public static long nanoTime() {
        return read(ClockSource.NANOS);
    }

    public static long currentTimeMillis() {
        return read(ClockSource.MILLIS);
    }

    public static ZoneId systemDefault() {
        SeededSources sources = SeededSources.withClock();
        return sources == null ? ZoneId.systemDefault() : sources.clock().zone();
    }

    public static Clock systemUTC() {
        return new ScriptClock(ZoneOffset.UTC);
    }

    public static Clock systemDefaultZone() {
        return new ScriptClock(systemDefault());
    }

    public static Clock system(ZoneId zone) {
        return new ScriptClock(zone);
    }

    public static Clock tickMillis(ZoneId zone) {
        return Clock.tick(system(zone), Duration.ofMillis(1));
    }

    public static Clock tickSeconds(ZoneId zone) {
        return Clock.tick(system(zone), Duration.ofSeconds(1));
    }

    public static Clock tickMinutes(ZoneId zone) {
        return Clock.tick(system(zone), Duration.ofMinutes(1));
    }

    public static InstantSource system() {
        return systemUTC();
    }

    public static Instant now() {
        return SeededSources.withClock() == null ? Instant.now() : Instant.ofEpochMilli(currentTimeMillis());
    }

    @SuppressWarnings("JavaUtilDate")
    public static Date newDate() {
        return new Date(currentTimeMillis());
    }

    public static Calendar getInstance() {
        return getInstance(Locale.getDefault(Locale.Category.FORMAT));
    }

    public static Calendar getInstance(Locale locale) {
        return getInstance(TimeZone.getTimeZone(systemDefault()), locale);
    }

    public static Calendar getInstance(TimeZone zone) {
        return getInstance(zone, Locale.getDefault(Locale.Category.FORMAT));
    }

    public static Calendar getInstance(TimeZone zone, Locale locale) {
        Calendar calendar = Calendar.getInstance(zone, locale);
        calendar.setTimeInMillis(currentTimeMillis());
        return calendar;
    }

    /**
     * Sets the calendar to the game's time and time zone. Rewritten scripts call this after
     * {@code new GregorianCalendar()}, which has read the real clock.
     */
    public static void setToNow(GregorianCalendar calendar) {
        calendar.setTimeZone(TimeZone.getTimeZone(systemDefault()));
        setTimeToNow(calendar);
    }

    /** As {@link #setToNow}, for a calendar whose constructor was given a time zone. */
    public static void setTimeToNow(GregorianCalendar calendar) {
        calendar.setTimeInMillis(currentTimeMillis());
    }

    @Override
    public ZoneId getZone() {
        return zone;
    }

    @Override
    public Clock withZone(ZoneId other) {
        return new ScriptClock(other);
    }

    @Override
    public Instant instant() {
        return now();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ScriptClock clock && zone.equals(clock.zone);
    }

    @Override
    public int hashCode() {
        return zone.hashCode();
    }

    private static long read(ClockSource source) {
        SeededSources sources = SeededSources.withClock();
        return sources == null ? source.now() : sources.read(source);
    }
}
