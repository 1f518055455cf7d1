package dev.molt.internal.reload.carry;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.internal.core.json.BadValue;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.property.TypeRules;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.load.SourceFacts;
import dev.molt.internal.reload.runtime.Forwarder;
import dev.molt.internal.reload.runtime.WeakList;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Proxy;
import java.lang.reflect.Type;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One reload's warnings. Each is one line that says what to do, however many objects it concerns. */
public final class ReloadWarnings {
    private final Map<Object, String> warnings = new LinkedHashMap<>();
    private final Map<String, WeakList<Object>> doubts = new LinkedHashMap<>();

    private final boolean isPlain;

    private boolean doubting;

    /**
     * {@code isPlain} is true for a program with its own {@code main}. Such a program has no {@code afterReload} hook,
     * so its warnings suggest a restart instead.
     */
    ReloadWarnings(boolean isPlain) {
        this.isPlain = isPlain;
    }

    /**
     * Returns the warnings. A disabled lambda is reported only if the game still holds it, so this may first run the
     * garbage collector. Call it only when the {@link Carry} is unreachable, as that would keep every such lambda
     * alive.
     */
    public List<String> texts() {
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
        // A lambda that a jump in time has left behind is no garbage, but only the history holds it.
        if (!(callback instanceof Forwarder forwarder && forwarder.mayBeStale)) {
            doubts.computeIfAbsent(origin, unused -> new WeakList<>()).add(callback);
        }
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
        warn(SourceFacts.placeOf(type, "") + ": the class " + name
                + " is gone, so references to it now read null. Renamed it? Add @FormerName(\"" + name + "\").");
    }

    /** Warns that a field was removed. {@code parked} is its value as JSON, or null if it cannot be written. */
    void removed(Field field, @Nullable JsonNode parked, boolean isKept) {
        about(
                field,
                "removed",
                () -> "field '" + field.getName() + "' is gone; "
                        + (parked == null
                                ? isKept ? "its value is parked" : "its value is dropped, as its class is gone too"
                                : "its value " + Wording.shorten(Json.line(parked)) + " is parked")
                        + (SourceFacts.isPlain(field.getDeclaringClass())
                                ? ". To keep a value, rename its field in a save of its own."
                                : ". Renamed it? Add @FormerName(\"" + field.getName() + "\")."));
    }

    void misfit(Field field, Type type, @Nullable Object value) {
        about(
                field,
                "misfit",
                () -> "field '" + field.getName() + "' is now of type "
                        + TypeRules.erasure(type).getSimpleName() + ", which cannot hold " + describe(value)
                        + ", so it takes its initializer's value. To convert it, override serialize and deserialize.");
    }

    void staysParked(Field field, BadValue problem) {
        about(
                field,
                "parked",
                () -> "field '" + field.getName() + "' cannot take its parked value: " + problem.getMessage()
                        + " It stays parked; 'prune' drops it.");
    }

    void constantIsGone(Enum<?> constant) {
        Class<?> type = constant.getDeclaringClass();
        warn(SourceFacts.placeOf(type, constant.name()) + ": the constant " + type.getSimpleName() + "."
                + constant.name() + " is gone, so references to it now read null. Renamed it? Add @FormerName(\""
                + constant.name() + "\").");
    }

    void reflectionIsGone(Class<?> owner, Object reflection) {
        String what = reflection instanceof Proxy
                ? "proxy"
                : reflection instanceof MethodHandle
                        ? "MethodHandle"
                        : reflection instanceof VarHandle
                                ? "VarHandle"
                                : reflection.getClass().getSimpleName();
        warn(
                SourceFacts.placeOf(reflection instanceof Proxy ? owner.getInterfaces()[0] : owner, "") + ": a held "
                        + what
                        + (reflection instanceof Member member ? " for '" + member.getName() + "'" : "")
                        + " has no match in the new code, so references to it now read null. Look it up again in afterReload().");
    }

    /** Warns that a reference was set to null, as its object's type has changed. For an array, the field is null. */
    void noLongerFits(@Nullable Field field, Object value, Class<?> type) {
        String holder = field == null || ScriptLoader.of(field.getDeclaringClass()) == null
                ? SourceFacts.placeOf(value.getClass(), "")
                        + (field == null
                                ? ": an array's item"
                                : ": " + field.getDeclaringClass().getSimpleName() + "." + field.getName())
                : SourceFacts.placeOf(field.getDeclaringClass(), field.getName()) + ": '" + field.getName() + "'";
        warn(holder + " now reads null, as " + value.getClass().getSimpleName() + " is no longer a "
                + type.getSimpleName() + ". Set it again in afterReload().");
    }

    private void warnSwitchedOff(String origin) {
        warnings.putIfAbsent(
                origin,
                origin
                        + ": a callback made here is still held, but has no clear match in the new code, so it is switched off."
                        + (isPlain
                                ? " Start the program again if you need it."
                                : " Make it anew in afterReload(), or restart."));
    }

    /**
     * Adds at most one warning of each kind for a field. The key is a string, as a {@code Field} would keep its class
     * loaded.
     */
    private void about(Field field, String kind, Supplier<String> text) {
        warnings.computeIfAbsent(
                kind + " " + field.getDeclaringClass().getName() + "." + field.getName(),
                unused -> SourceFacts.placeOf(field.getDeclaringClass(), field.getName()) + ": " + text.get());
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
