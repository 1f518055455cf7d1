package dev.molt.internal.reload.carry;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.internal.core.json.BadValue;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.property.Records;
import dev.molt.internal.core.property.ValueTypes;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.load.SourceFacts;
import dev.molt.internal.reload.runtime.WeakList;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Proxy;
import java.lang.reflect.Type;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One reload's warnings. Each is one line that says what to do, however many objects it concerns. */
public final class ReloadWarnings {
    private final Map<Object, String> warnings = new LinkedHashMap<>();
    private final Map<String, WeakList<Object>> doubts = new LinkedHashMap<>();
    private final Set<String> recurring = new HashSet<>();
    private boolean doubting;

    /**
     * The warnings. A callback that was only found in the weak lists may be garbage, so if there are such, garbage is
     * collected first. Ask after the carry itself has been dropped.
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

    /** Whether every swap of the same code would give that warning again. */
    public boolean recurs(String text) {
        return recurring.contains(text);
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
        warn(SourceFacts.placeOf(type, "") + ": the class " + name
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

    void misfit(Field field, Type type, @Nullable Object value) {
        about(
                field,
                "misfit",
                () -> "field '" + field.getName() + "' is now of type "
                        + ValueTypes.erasure(type).getSimpleName() + ", which cannot hold " + describe(value)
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
        warn(SourceFacts.placeOf(link.getDeclaringClass(), "") + ": "
                + link.getDeclaringClass().getSimpleName() + " is now an inner class, but its live objects have no "
                + link.getType().getSimpleName() + " around them. Make them anew in afterReload(), or restart.");
    }

    /** The fields are those that one edit concerns. */
    void staleStatics(List<Field> fields, String cause) {
        Field first = fields.get(0);
        boolean isAlone = fields.size() == 1;
        about(
                first,
                "stale",
                () -> Wording.list(fields.stream()
                                .map(field -> "'" + field.getName() + "'")
                                .toList()) + (isAlone ? " was" : " were") + " made with " + cause
                        + ", which was edited. "
                        + (isAlone
                                ? "It may have changed since, so it is kept. Mark it"
                                : "They may have changed since, so they are kept. Mark them")
                        + " @ResetOnReload, or restart.");
    }

    void registeredAgain(String place) {
        String text = place
                + ": a static block or a constructor ran again, and handed new code from here to something that outlasts the reload,"
                + " which may now hold it twice. Register it in onCreated() instead, or restart.";
        recurring.add(text);
        warn(text);
    }

    void unknownToLibrary(Member added, Class<?> holder) {
        warnings.putIfAbsent(
                "unknown " + added,
                SourceFacts.placeOf(added.getDeclaringClass(), added.getName()) + ": " + holder.getName()
                        + " has learned this class's " + (added instanceof Field ? "fields" : "methods")
                        + ", and does not know the new '" + added.getName()
                        + "'. Make the object that holds it anew in afterReload(), or restart.");
    }

    void constantIsGone(Enum<?> constant) {
        Class<?> type = constant.getDeclaringClass();
        warn(SourceFacts.placeOf(type, constant.name()) + ": the constant " + type.getSimpleName() + "."
                + constant.name() + " is gone, so references to it now read null. Renamed it? Add @FormerName(\""
                + constant.name() + "\").");
    }

    /** The class is a lambda's that has no forwarder, or one that extends a class such as {@code Thread}. */
    void cannotMove(Class<?> type) {
        warn(
                type.isHidden()
                        ? SourceFacts.placeOf(type.getNestHost(), "")
                                + ": a stream that is still held runs a lambda of the old code. Make it anew in afterReload()."
                        : SourceFacts.placeOf(type, "") + ": an object that extends "
                                + JdkClasses.baseOf(type).getSimpleName()
                                + " cannot move to new code, so it runs the old code on the old objects. End it in beforeReload(), and make it anew in afterReload().");
    }

    void keepsOldObject(Field constant, Object held) {
        Class<?> owner = constant.getDeclaringClass();
        warn(
                ScriptLoader.of(owner) != null
                        ? SourceFacts.placeOf(owner, constant.getName()) + ": '" + constant.getName()
                                + "' is an interface's field, so it keeps an object of the old code. Move it to a class."
                        : SourceFacts.placeOf(held instanceof Class<?> type ? type : held.getClass(), "")
                                + ": the library's " + owner.getName() + "." + constant.getName()
                                + " is final, so it keeps an object of the old code. Quit and start again to renew it.");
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

    void lostKeys(@Nullable Object sample, Object container, int lost) {
        warn((sample == null
                        ? ""
                        : SourceFacts.placeOf(sample instanceof Class<?> type ? type : sample.getClass(), "") + ": ")
                + "a "
                + (container instanceof SortedMap<?, ?> ? "sorted" : "hashed") + " set or map lost "
                + Wording.count(lost, "key")
                + " that the new code takes for equal to others. Check equals, hashCode and the comparator.");
    }

    void inUseByAnotherThread(Object container) {
        warn("another thread kept a container (" + container.getClass().getSimpleName()
                + ") busy during the reload, so it may hold objects of the old code, or miss keys."
                + " Have that thread wait from beforeReload() to afterReload(), or restart.");
    }

    void missesKey(Object table, Object key) {
        warn(
                SourceFacts.placeOf(key.getClass(), "") + ": a library's "
                        + table.getClass().getSimpleName()
                        + " no longer finds its keys of this class, as their hash codes have changed. Make it anew in afterReload(), or restart.");
    }

    /** The field is null for an array's item. */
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
                        + " Make it anew in afterReload(), or restart.");
    }

    /** Keyed by text, so that a kept note pins no class. */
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
