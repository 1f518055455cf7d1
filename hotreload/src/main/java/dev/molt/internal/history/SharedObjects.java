package dev.molt.internal.history;

import static java.util.Objects.requireNonNull;

import dev.molt.Component;
import dev.molt.internal.core.actor.Pool;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.graph.Snapshot;
import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.plan.ClassLinks;
import dev.molt.internal.reload.plan.Graphs;
import dev.molt.internal.reload.plan.Program;
import dev.molt.internal.reload.plan.ReachedCode;
import dev.molt.internal.reload.plan.Unit;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What a play has in common with its rerun: the host's objects and the libraries' statics. */
final class SharedObjects {
    private final Program program;
    private final boolean exist;

    /**
     * A snapshot of each of the host's objects, which the game's own snapshots leave out. An object that is too large
     * has none.
     */
    private final List<Snapshot> ofTheHost;

    private final Set<Object> reachedFromTheHost = Collections.newSetFromMap(new IdentityHashMap<>());

    /** Takes a snapshot of each of the host's objects. The world must be in the state of {@code moment}. */
    SharedObjects(LiveWorld world, GameState state, Moment moment) {
        program = moment.code().generation().program();
        exist = !world.context().hostObjects().isEmpty()
                || moment.classesInUse().stream().anyMatch(type -> ScriptLoader.of(type) == null);
        ofTheHost = world.context().hostObjects().stream()
                .flatMap(object -> state.takeOfHost(object).stream())
                .toList();
        ofTheHost.forEach(snapshot -> reachedFromTheHost.addAll(snapshot.objects()));
    }

    /**
     * Whether the {@code onStopped} or {@code onDestroyed} of the pool's script may use a host's object or a library.
     * Hooks that only end threads and close files do not count, unless a component's field holds an object of the host.
     */
    boolean mayBeUsedBy(Pool pool) {
        Unit home = program.owner(ScriptLoader.internalName(pool.script().type()));
        return exist
                && home != null
                && (!onlyReleases(pool)
                                && Graphs.reach(List.of(home.path()), program::links).stream()
                                        .flatMap(path -> requireNonNull(program.unit(path)).classes().values().stream())
                                        .anyMatch(this::usesHostOrLibrary)
                        || pool.slots().stream().anyMatch(slot -> holdsAny(requireNonNull(slot.component()))));
    }

    /**
     * Returns an action that restores those of the host's objects that have changed since the constructor ran. It
     * leaves the others alone, even if they change later.
     */
    Runnable restorerOfChanged() {
        List<Snapshot> changed = ofTheHost.stream()
                .filter(snapshot -> !snapshot.changes().isEmpty())
                .toList();
        return () -> changed.forEach(Snapshot::restore);
    }

    private boolean onlyReleases(Pool pool) {
        String script = ScriptLoader.internalName(pool.script().type());
        return Stream.of("onStopped()V", "onDestroyed()V")
                .allMatch(hook -> ReachedCode.during(program, script, hook).onlyUsesThreadsAndFiles());
    }

    private boolean usesHostOrLibrary(ClassLinks type) {
        return type.uses().stream()
                        .anyMatch(use ->
                                use.member().startsWith("host(") && use.owner().startsWith("dev/molt/"))
                || type.mentioned().stream()
                        .anyMatch(name -> program.owner(name) == null && !ReachedCode.isOfThePlatform(name));
    }

    /**
     * Whether a field of the component refers to an object that one of the host's objects leads to. The field's type
     * cannot tell: another script may have given the component a plain list that belongs to the host.
     */
    private boolean holdsAny(Component component) {
        return OpenField.instanceFieldsOf(component.getClass()).stream()
                .anyMatch(field -> field.isReference() && reachedFromTheHost.contains(field.get(component)));
    }
}
