package dev.molt.internal.carry;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.internal.json.BadValue;
import dev.molt.internal.json.Json;
import dev.molt.internal.load.ScriptLoader;
import dev.molt.internal.property.Layout;
import dev.molt.internal.property.Records;
import dev.molt.internal.report.Wording;
import dev.molt.internal.runtime.WeakList;
import java.lang.reflect.Field;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One reload's warnings. Each loss or doubt is one line that says what to do, however many objects it concerns. */
public final class Notes {
    private final Map<Object, String> warnings = new LinkedHashMap<>();
    private final Map<String, WeakList<Object>> doubts = new LinkedHashMap<>();
    private boolean doubting;

    /**
     * The warnings. A callback that was only found in the weak lists may be garbage, so if there are such, garbage is
     * collected first. Ask after the carry itself has been dropped.
     */
    public List<String> warnings() {
        doubts.keySet().removeAll(warnings.keySet());
        if (!doubts.isEmpty()) {
            System.gc();
            doubts.forEach((origin, callbacks) -> {
                if (!callbacks.snapshot().isEmpty()) {
                    warnSwitchedOff(origin);
                }
            });
            doubts.clear();
        }
        return List.copyOf(warnings.values());
    }

    public void warn(String text) {
        warnings.putIfAbsent(text, text);
    }

    /** Warns of a callback that was switched off, unless it turns out to be garbage. */
    public void switchedOffIfHeld(Object callback, String origin) {
        doubts.computeIfAbsent(origin, unused -> new WeakList<>()).add(callback);
    }

    void doubtFromHereOn() {
        doubting = true;
    }

    void switchedOff(Object callback, String origin) {
        if (doubting) {
            switchedOffIfHeld(callback, origin);
        } else {
            warnSwitchedOff(origin);
        }
    }

    void vanished(Class<?> type) {
        String name = type.getSimpleName();
        warn(ScriptLoader.placeOf(type, "") + ": the class " + name
                + " is gone, so references to it now read null. Renamed it? Add @FormerName(\"" + name + "\").");
    }

    void removed(Field field, @Nullable JsonNode parked) {
        about(
                field,
                "removed",
                () -> "field '" + field.getName() + "' is gone; "
                        + (parked == null
                                ? "its value cannot be written as JSON, and is dropped"
                                : "its value " + Wording.shorten(Json.line(parked)) + " is parked")
                        + ". Renamed it? Add @FormerName(\"" + field.getName() + "\").");
    }

    void misfit(Field field, @Nullable Object value) {
        about(
                field,
                "misfit",
                () -> "field '" + field.getName() + "' is now of type "
                        + field.getType().getSimpleName() + ", which cannot hold " + describe(value)
                        + ", so it takes its initializer's value. To convert it, override serialize and deserialize.");
    }

    void staysParked(Field field, BadValue problem) {
        about(
                field,
                "parked",
                () -> "field '" + field.getName() + "' cannot take its parked value: " + problem.getMessage()
                        + " It stays parked; 'prune' drops it.");
    }

    void notInitialized(Field field) {
        about(
                field,
                "blank",
                () -> "the new field '" + field.getName()
                        + "' gets its value in a constructor, which does not run again for live objects, so they hold "
                        + Records.zero(field.getType()) + ". Give it an initializer, or set it in afterReload().");
    }

    void noOuterObject(Field link) {
        warn(ScriptLoader.placeOf(link.getDeclaringClass(), "") + ": "
                + link.getDeclaringClass().getSimpleName() + " is now an inner class, but its live objects have no "
                + link.getType().getSimpleName() + " around them. Make them anew in afterReload(), or restart.");
    }

    void notSearched(Field field, Object value) {
        boolean pending = value instanceof Future<?> future
                ? !future.isDone()
                : !(value instanceof java.util.PrimitiveIterator<?, ?> || value instanceof java.util.Scanner);
        if (pending && Layout.isJdk(value.getClass())) {
            about(
                    field,
                    "closed",
                    () -> "'" + field.getName() + "' holds " + (value instanceof Future<?> ? "a future" : "an iterator")
                            + ", which a reload cannot look into, so it may still give objects of the old code. Make it anew in afterReload().");
        }
    }

    void noLongerFits(String holder, Object value, Class<?> type) {
        warn(holder + " now reads null, as " + value.getClass().getSimpleName() + " is no longer a "
                + type.getSimpleName() + ". Set it again in afterReload().");
    }

    private void warnSwitchedOff(String origin) {
        warnings.putIfAbsent(
                origin,
                origin
                        + ": a callback made here is still held, but has no clear match in the new code, so it is switched off."
                        + " Make it anew in afterReload(), or restart.");
    }

    /** Keyed by text, so that a kept note pins no class. */
    private void about(Field field, String kind, Supplier<String> text) {
        warnings.computeIfAbsent(
                kind + " " + field.getDeclaringClass().getName() + "." + field.getName(),
                unused -> ScriptLoader.placeOf(field.getDeclaringClass(), field.getName()) + ": " + text.get());
    }

    private static String describe(@Nullable Object value) {
        if (value == null || value instanceof Boolean || value instanceof Number && Layout.isJdk(value.getClass())) {
            return String.valueOf(value);
        }
        return value instanceof String text
                ? '"' + Wording.shorten(text) + '"'
                : "its " + value.getClass().getSimpleName();
    }
}
