package dev.molt.internal.core.jdk;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;
import java.util.function.UnaryOperator;

/**
 * The JVM's three default locales and its default time zone, at one time.
 *
 * @param language decides which texts a {@code ResourceBundle} loads, and how {@code toUpperCase} works
 * @param display decides the language of names, such as those of countries
 * @param format decides how numbers and dates are written
 */
public record RegionalSettings(Locale language, Locale display, Locale format, TimeZone zone) {
    /** While {@link #runWith} runs, this holds the JVM's own defaults, followed by those of each running call. */
    private static final List<RegionalSettings> IN_USE = new ArrayList<>();

    /**
     * Runs the work with other defaults, which {@code change} derives from the JVM's own. Calls on different threads
     * may overlap: the latest one's defaults apply, and the JVM's own are back when the last has ended. They do not
     * take turns, as a test that is stuck would then hold up all later ones.
     */
    public static void runWith(UnaryOperator<RegionalSettings> change, Runnable work) {
        RegionalSettings wanted;
        synchronized (IN_USE) {
            if (IN_USE.isEmpty()) {
                IN_USE.add(now());
            }
            wanted = change.apply(IN_USE.get(0));
            IN_USE.add(wanted);
            wanted.apply();
        }
        try {
            work.run();
        } finally {
            synchronized (IN_USE) {
                IN_USE.remove(IN_USE.lastIndexOf(wanted));
                IN_USE.get(IN_USE.size() - 1).apply();
                if (IN_USE.size() == 1) {
                    IN_USE.clear();
                }
            }
        }
    }

    public static RegionalSettings now() {
        return new RegionalSettings(
                Locale.getDefault(),
                Locale.getDefault(Locale.Category.DISPLAY),
                Locale.getDefault(Locale.Category.FORMAT),
                TimeZone.getDefault());
    }

    /** Makes these the JVM's defaults. */
    public void apply() {
        if (!equals(now())) {
            Locale.setDefault(language);
            Locale.setDefault(Locale.Category.DISPLAY, display);
            Locale.setDefault(Locale.Category.FORMAT, format);
            TimeZone.setDefault(zone);
        }
    }
}
