package dev.molt.internal.reload.commit;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.actor.Pool;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.script.Hook;
import dev.molt.internal.core.script.Script;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.reload.bytecode.MethodSummary;
import dev.molt.internal.reload.carry.ClassMapping;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.patch.Patch;
import dev.molt.internal.reload.plan.Change;
import dev.molt.internal.reload.plan.ClassLinks;
import dev.molt.internal.reload.plan.Program;
import dev.molt.internal.reload.plan.Unit;
import dev.molt.internal.reload.rename.RenameFinder;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a reload did to {@code onCreated} and {@code start}. A hook that a script did not have before runs on its live instances. An
 * edited hook is only reported, as running it would do a second time what the old one did.
 */
final class SetUpEdits {
    private static final List<Hook> HOOKS = List.of(Hook.ON_CREATED, Hook.START);

    private final LiveWorld world;
    private final Program before;
    private final Program after;
    private final Set<String> changed = new HashSet<>();

    /** The files that differ in names alone. They are found at first need. */
    private @Nullable Set<String> respelled;

    private final List<Slot> toCreate = new ArrayList<>();
    private final List<Slot> toStart = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();

    /** Make it before suspended components resume and {@code afterReload} runs, as both may set up components with the new code. */
    SetUpEdits(
            LiveWorld world,
            ClassMapping mapping,
            Patch patch,
            List<PoolMigration> moved,
            Map<Pool, Script> redeclared) {
        this.world = world;
        before = mapping.before().program();
        after = mapping.after().program();
        changed.addAll(mapping.reloadedFiles());
        changed.addAll(patch.files());
        moved.forEach(migration -> compare(migration.predecessor, migration.successor, migration::slots));
        if (!redeclared.isEmpty() || patch.files().stream().anyMatch(this::editsHook)) {
            Set<Pool> swapped = moved.stream().map(migration -> migration.pool).collect(Collectors.toSet());
            for (Pool pool : world.pools().list(patch::concerns)) {
                if (!swapped.contains(pool)) {
                    compare(redeclared.getOrDefault(pool, pool.script()), pool.script(), () -> pool.slots().stream());
                }
            }
        }
    }

    void apply() {
        notes.forEach(world.log()::info);
        if (!toCreate.isEmpty() || !toStart.isEmpty()) {
            world.lifecycle().setUpAgain(toCreate, toStart);
        }
    }

    private void compare(Script old, Script now, Supplier<Stream<Slot>> slots) {
        for (Hook hook : HOOKS) {
            if (!now.overrides(hook)) {
                continue;
            }
            if (!old.overrides(hook)) {
                (hook == Hook.START ? toStart : toCreate).addAll(past(hook, slots));
            } else if (isEdited(old.type(), now.type(), member(hook))) {
                note(now, hook, past(hook, slots).size());
            }
        }
    }

    /** The components that the hook's turn has already come for. The others get the new hook in the ordinary way. */
    private static List<Slot> past(Hook hook, Supplier<Stream<Slot>> slots) {
        return slots.get()
                .filter(slot -> !slot.removed() && (hook == Hook.START ? slot.started() : slot.created()))
                .toList();
    }

    private void note(Script script, Hook hook, int count) {
        if (count > 0) {
            String name = Script.simpleName(script.name());
            notes.add(name + "." + hook.method() + " was edited, and " + Wording.count(count, "instance")
                    + " ran the old one. 'rerun " + name + "' runs the new one, and 'rerun' the whole play.");
        }
    }

    /** Whether the code differs of a hook that both versions of the file declare. */
    private boolean editsHook(String path) {
        Unit old = requireNonNull(before.unit(path));
        Unit now = requireNonNull(after.unit(path));
        return now.classes().keySet().stream()
                .anyMatch(name -> HOOKS.stream()
                        .map(SetUpEdits::member)
                        .anyMatch(member -> declares(old, name, member)
                                && declares(now, name, member)
                                && !summary(old, name, member)
                                        .code()
                                        .equals(summary(now, name, member).code())));
    }

    private boolean isEdited(Class<?> old, Class<?> now, String member) {
        List<Declaration> olds = declarations(before, old, member);
        List<Declaration> news = declarations(after, now, member);
        // Most swapped files only depend on the edited one, and their code need not be read.
        return !olds.equals(news)
                && !codeThatRuns(olds, member).equals(codeThatRuns(news, member))
                && !isOnlyRenamed(olds);
    }

    private boolean isOnlyRenamed(List<Declaration> olds) {
        if (respelled == null) {
            Set<String> removed =
                    changed.stream().filter(path -> after.unit(path) == null).collect(Collectors.toSet());
            respelled = RenameFinder.respelledFiles(
                    before,
                    new Change(
                            changed.stream()
                                    .map(after::unit)
                                    .filter(Objects::nonNull)
                                    .toList(),
                            removed));
        }
        return olds.stream().map(old -> old.unit().path()).allMatch(respelled::contains);
    }

    private record Declaration(Unit unit, String className) {}

    /** The script classes that declare the method, from the class itself upwards. */
    private static List<Declaration> declarations(Program program, Class<?> type, String member) {
        List<Declaration> found = new ArrayList<>();
        for (Class<?> each = type; each != null; each = each.getSuperclass()) {
            String name = ScriptLoader.internalName(each);
            Unit unit = program.owner(name);
            if (unit != null && declares(unit, name, member)) {
                found.add(new Declaration(unit, name));
            }
        }
        return found;
    }

    /** The hashes of the lowest override, and of those that it reaches through {@code super}. */
    private static List<String> codeThatRuns(List<Declaration> declarations, String member) {
        List<String> hashes = new ArrayList<>();
        for (Declaration declaration : declarations) {
            MethodSummary method = summary(declaration.unit(), declaration.className(), member);
            hashes.add(method.code());
            if (method.calls().stream()
                    .noneMatch(call -> !call.isVirtual() && call.member().equals(member))) {
                break;
            }
        }
        return hashes;
    }

    private static boolean declares(Unit unit, String className, String member) {
        ClassLinks links = unit.classes().get(className);
        return links != null && links.members().containsKey(member);
    }

    private static MethodSummary summary(Unit unit, String className, String member) {
        return requireNonNull(unit.methods(className).get(member));
    }

    private static String member(Hook hook) {
        return hook.method() + "()V";
    }
}
