package dev.molt.internal.reload.commit;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.reload.bytecode.MethodSummary;
import dev.molt.internal.reload.bytecode.Site;
import dev.molt.internal.reload.bytecode.SiteMatcher;
import dev.molt.internal.reload.bytecode.SourceField;
import dev.molt.internal.reload.carry.ClassMapping;
import dev.molt.internal.reload.carry.LiveObjects;
import dev.molt.internal.reload.carry.SaveWaits;
import dev.molt.internal.reload.compile.BuildType;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.patch.Patch;
import dev.molt.internal.reload.plan.Program;
import dev.molt.internal.reload.plan.ReachedCode;
import dev.molt.internal.reload.plan.Unit;
import dev.molt.internal.reload.runtime.CallbackSite;
import dev.molt.internal.reload.runtime.Forwarder;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes a save wait if the game holds a callback whose code is still in the source, but which cannot be switched to
 * that code. For example, the edit has moved a lambda's body into another file.
 */
final class LostCallbacks {
    private LostCallbacks() {}

    /**
     * Throws {@link SaveWaits} if such a callback is held. Call it after {@code beforeReload}, which may unregister
     * callbacks. {@code saved} are the paths of the edited files.
     */
    static void requireNone(Set<String> saved, LiveWorld world, ClassMapping mapping) {
        Map<Object, SaveWaits> doomed = new HashMap<>();
        Set<Class<?>> searched = new HashSet<>();
        Set<Field> madeAnew = new HashSet<>();
        for (String path : saved) {
            ScriptLoader loader = mapping.before().loaderOfFile(path);
            Unit now = mapping.after().program().unit(path);
            if (loader == null || now == null || mapping.hasAfterReload(path)) {
                // Skip a file that was added or deleted. Also skip one with an afterReload hook, which is trusted to
                // create the file's callbacks again.
                continue;
            }
            SiteMatcher.stranded(
                            loader.file(path).code().sites(),
                            now.rewritten(mapping.before().platform().buildType())
                                    .sites(),
                            site -> hasMovedAway(site, path, mapping))
                    .forEach((site, cause) -> {
                        SourceField field = fieldMadeAnew(site, now, mapping);
                        if (field != null && !field.isStatic()) {
                            return;
                        } else if (field != null) {
                            Optional.ofNullable(
                                            Layout.of(loader.load(site.host())).declaredField(field.name()))
                                    .ifPresent(madeAnew::add);
                        }
                        if (site.isClass()
                                ? loader.isInUse(site.id()) && !Enum.class.isAssignableFrom(loader.load(site.id()))
                                : !loader.lambdas().of(site).forwarders().isEmpty()) {
                            doomed.put(
                                    site.isClass()
                                            ? loader.load(site.id())
                                            : loader.lambdas().of(site),
                                    new SaveWaits(site.place(), "a callback made here is still held, and " + cause));
                            searched.add(site.isClass() ? loader.load(site.id()) : Forwarder.class);
                        }
                    });
        }
        for (Object held : searched.isEmpty()
                ? List.of()
                : LiveObjects.of(searched, world, mapping.before(), field -> !madeAnew.contains(field))) {
            SaveWaits wait = doomed.get(
                    held instanceof Forwarder forwarder ? forwarder.state().site() : held.getClass());
            if (wait != null) {
                throw wait;
            }
        }
    }

    /**
     * Throws {@link SaveWaits} if a plain program holds a removed lambda that must return a value. The lambda's next
     * call would throw. The engine would catch that exception, but a plain program could crash.
     */
    static void requireNoneThatWouldThrow(Patch patch, ClassMapping mapping) {
        if (!mapping.before().platform().isPlain()) {
            return;
        }
        Set<CallbackSite> removed = new HashSet<>();
        patch.forEachSite((loader, old, successor) -> {
            if (successor == null
                    && loader.lambdas().of(old).forwarders().stream()
                            .findAny()
                            .filter(LostCallbacks::returnsValue)
                            .isPresent()) {
                removed.add(loader.lambdas().of(old));
            }
        });
        if (!removed.isEmpty()) {
            // Sites refer to their forwarders weakly. After a collection, they list only those that the program still
            // holds.
            System.gc();
        }
        for (CallbackSite site : removed) {
            if (!site.forwarders().isEmpty()) {
                throw new SaveWaits(
                        site.site().place(),
                        "a removed lambda that was made here is still held, and must return a value");
            }
        }
    }

    private static boolean returnsValue(Forwarder forwarder) {
        return Arrays.stream(forwarder.getClass().getInterfaces())
                .flatMap(type -> Arrays.stream(type.getMethods()))
                .anyMatch(method -> Modifier.isAbstract(method.getModifiers()) && method.getReturnType() != void.class);
    }

    /** Whether the save has put the callback's code into a new named class, or into another file. */
    private static boolean hasMovedAway(Site site, String path, ClassMapping mapping) {
        Program before = mapping.before().program();
        Program after = mapping.after().program();
        Set<String> used = requireNonNull(after.unit(path)).classes().values().stream()
                .flatMap(type -> type.mentioned().stream())
                .collect(Collectors.toSet());
        BuildType buildType = mapping.before().platform().buildType();
        Predicate<@Nullable Unit> hasIt = unit -> unit != null
                && unit.rewritten(buildType).sites().stream()
                        .anyMatch(other -> other.types().equals(site.types())
                                && other.anchor().equals(site.anchor()));
        return after.subtypes(site.types().get(0)).stream()
                        .anyMatch(name -> before.owner(name) == null
                                && used.contains(name)
                                && !requireNonNull(after.classNamed(name)).isLocal())
                || after.links(path).stream()
                        .anyMatch(other -> before.unit(other) != after.unit(other)
                                && hasIt.test(after.unit(other))
                                && !hasIt.test(before.unit(other)));
    }

    /**
     * Returns the static or {@code @ResetOnReload} field whose initializer contains the site, or null. The reload runs
     * that initializer again, so the field gets a new callback, and the old one is no longer needed there.
     */
    private static @Nullable SourceField fieldMadeAnew(Site site, Unit now, ClassMapping mapping) {
        return !now.classes().containsKey(site.host())
                ? null
                : now.fields(site.host(), mapping.before().platform().buildType()).values().stream()
                        .filter(field -> site.anchor().endsWith("field " + field.name())
                                && (field.resets()
                                        || field.isStatic()
                                                && site.member().contains("<clinit>")
                                                && (field.isFinal() || onlyComputes(field, mapping))))
                        .findFirst()
                        .orElse(null);
    }

    /**
     * Whether both versions of the field's initializer only compute a value. Only in that case does a reload run the
     * initializer of a non-final static field again.
     */
    private static boolean onlyComputes(SourceField field, ClassMapping mapping) {
        return Stream.of(mapping.before(), mapping.after())
                .allMatch(code -> ReachedCode.during(
                                code.program(), field.className(), MethodSummary.initializerOf(field.name()))
                        .onlyComputes());
    }
}
