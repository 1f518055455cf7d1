package dev.molt.internal.reload.patch;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.reload.compile.BuildType;
import dev.molt.internal.reload.diff.ClassDiff;
import dev.molt.internal.reload.diff.FileDiff;
import dev.molt.internal.reload.diff.ProgramDiff;
import dev.molt.internal.reload.load.Generation;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.plan.Change;
import dev.molt.internal.reload.plan.ClassLinks;
import dev.molt.internal.reload.plan.Program;
import dev.molt.internal.reload.plan.Unit;
import dev.molt.internal.reload.shape.Access;
import dev.molt.internal.reload.shape.ClassTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.objectweb.asm.ClassTooLargeException;
import org.objectweb.asm.MethodTooLargeException;

/**
 * Makes the new bytes for one change. An edit that moves a member also concerns files that nobody saved: those that use
 * the member, and those whose methods become dispatchers. They are linked anew with the same source.
 */
final class Linker {
    private final Generation running;
    private final Change.Step step;
    private final ProgramDiff diff;
    private final Shapes shapes;
    private final BuildType buildType;
    private final Map<String, FileDraft> drafts = new TreeMap<>();

    /**
     * By class, the members that this change adds, removes or moves, so that code which uses them may need relinking.
     */
    private final Map<String, Set<String>> moved = new HashMap<>();

    Linker(Generation running, Change.Step step, ProgramDiff diff, Shapes shapes) {
        this.running = running;
        this.step = step;
        this.diff = diff;
        this.shapes = shapes;
        buildType = running.platform().buildType();
    }

    /**
     * Builds the new bytecode of each file that was edited or must be relinked. That includes swapped files which use
     * patched classes.
     *
     * @param withNewFields the files whose set-up code may give new fields their values
     */
    List<FilePatch> run(List<String> withNewFields, SetUpSlices slices) throws NeedsSwap {
        for (String path : diff.files().keySet()) {
            draftOf(path);
        }
        for (String path : withNewFields) {
            draftOf(path).addSlices(slices);
        }
        diff.classes().forEach(this::noteMovedMembers);
        // Collect every member that a patch has ever moved. A class that is loaded later needs relinking only if it
        // uses one of them.
        Set<String> everMoved = running.platform().movedMembers();
        moved.values().forEach(everMoved::addAll);
        for (ClassDiff type : diff.classes().toList()) {
            addDispatchers(type);
        }
        for (String newcomer : everMoved.isEmpty() ? List.<String>of() : newClasses()) {
            addDispatchers(newcomer, everMoved);
        }
        for (FileDraft draft : drafts.values()) {
            draft.placeMethods();
        }
        for (Unit user : usersToRelink(everMoved)) {
            draftOf(user.path()).placeMethods();
        }
        List<FilePatch> patches = new ArrayList<>();
        for (Map.Entry<String, FileDraft> draft : drafts.entrySet()) {
            try {
                patches.add(draft.getValue().build());
            } catch (MethodTooLargeException | ClassTooLargeException e) {
                throw new NeedsSwap(draft.getKey(), "no patch could be made (" + e + ")");
            }
        }
        return patches;
    }

    private FileDraft draftOf(String path) throws NeedsSwap {
        FileDraft draft = drafts.get(path);
        if (draft == null) {
            Unit unit = requireNonNull(step.after().unit(path));
            ScriptLoader loader = step.reloaded().contains(path) ? null : running.loaderOfFile(path);
            FileDiff edit = loader == null || diff.files().containsKey(path)
                    ? diff.files().get(path)
                    : FileDiff.of(loader.file(path).unit(), unit, buildType);
            draft = new FileDraft(shapes, unit, buildType, loader, edit);
            drafts.put(path, draft);
        }
        return draft;
    }

    private void noteMovedMembers(ClassDiff type) {
        Set<String> members = new HashSet<>(type.members());
        ClassTable before = new Shapes(running, step.before(), Set.of()).tableOf(type.name());
        // Also count the fields whose storage has moved although their declarations are the same. That can happen when
        // a field reuses the name of an earlier one.
        requireNonNull(shapes.tableOf(type.name())).fields().forEach((member, home) -> {
            if (before == null ? home.isInCells() : !home.equals(before.fields().get(member))) {
                members.add(member);
            }
        });
        if (!members.isEmpty()) {
            moved.put(type.name(), members);
        }
    }

    private void addDispatchers(ClassDiff type) throws NeedsSwap {
        ClassTable table = requireNonNull(shapes.tableOf(type.name()));
        for (String member : type.members()) {
            if (member.indexOf('(') < 0 || member.startsWith("<")) {
                continue;
            }
            // If the edit has removed an override such as toString, its old code may still be in the pass-through
            // method that the class got at its first load. Make that method a dispatcher, or it would be assumed to
            // call super.
            if (!Access.isVirtual(shapes.source.access(type.name(), member))
                    && shapes.passThroughsOf(type.name()).containsKey(member)) {
                table.dispatchers().add(member);
            }
            for (String receiver : step.after().family(type.name())) {
                addDispatcher(receiver, member);
            }
        }
    }

    private void addDispatchers(String newcomer, Set<String> everMoved) throws NeedsSwap {
        for (String above : shapes.source.supertypes(newcomer)) {
            ClassLinks type =
                    shapes.tableOf(above) == null ? null : step.after().classNamed(above);
            for (String member :
                    type == null ? Set.<String>of() : type.members().keySet()) {
                if (member.indexOf('(') > 0 && !member.startsWith("<") && everMoved.contains(member)) {
                    addDispatcher(newcomer, member);
                }
            }
        }
    }

    private void addDispatcher(String receiver, String member) throws NeedsSwap {
        Dispatchers.LoadedMethod slot =
                Dispatchers.neededFor(shapes, receiver, member).orElse(null);
        if (slot != null) {
            draftOf(shapes.pathOf(slot.className()))
                    .tableOf(slot.className())
                    .dispatchers()
                    .add(member);
            moved.computeIfAbsent(slot.className(), unused -> new HashSet<>()).add(member);
        }
    }

    private List<String> newClasses() {
        return Stream.concat(
                        arriving().flatMap(unit -> unit.classes().keySet().stream()),
                        diff.files().values().stream().flatMap(file -> file.addedClasses().stream()))
                .toList();
    }

    private Stream<Unit> arriving() {
        return step.reloaded().stream().map(step.after()::unit).filter(Objects::nonNull);
    }

    private List<Unit> usersToRelink(Set<String> everMoved) {
        Program after = step.after();
        Set<String> members = new HashSet<>();
        moved.values().forEach(members::addAll);
        Set<String> suspects = new HashSet<>();
        moved.keySet().stream()
                .flatMap(name -> after.family(name).stream())
                .map(shapes::pathOf)
                .distinct()
                .forEach(path -> {
                    suspects.add(path);
                    suspects.addAll(after.dependents(path));
                });
        Shapes before = new Shapes(running, step.before(), Set.of());
        Stream<Unit> staying = suspects.stream()
                .filter(path -> !drafts.containsKey(path) && !step.reloaded().contains(path))
                .map(path -> requireNonNull(after.unit(path)))
                .filter(unit ->
                        hasUse(unit, members, use -> !linkOf(before, use).equals(linkOf(shapes, use))));
        Stream<Unit> coming = arriving()
                .filter(unit ->
                        hasUse(unit, everMoved, use -> !linkOf(shapes, use).equals(MemberLink.AS_COMPILED))
                                || makesLambdasOfPatchedTypes(unit));
        return Stream.concat(staying, coming).toList();
    }

    private boolean makesLambdasOfPatchedTypes(Unit unit) {
        return unit.classes().values().stream()
                .flatMap(type -> type.mentioned().stream())
                .anyMatch(name -> shapes.tableOf(name) != null && shapes.isInterface(name));
    }

    private static boolean hasUse(Unit unit, Set<String> members, Predicate<ClassLinks.Use> test) {
        return !members.isEmpty()
                && unit.usesAny(members)
                && unit.classes().values().stream()
                        .flatMap(type -> type.uses().stream())
                        .anyMatch(use -> members.contains(use.member()) && test.test(use));
    }

    private static MemberLink linkOf(Shapes shapes, ClassLinks.Use use) {
        return MemberLink.of(shapes, use.owner(), use.member(), use.viaSuper());
    }
}
