package dev.molt.internal.reload.patch;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.chance.HashField;
import dev.molt.internal.reload.bytecode.ClassFiles;
import dev.molt.internal.reload.bytecode.InternalNames;
import dev.molt.internal.reload.bytecode.SourceField;
import dev.molt.internal.reload.diff.ClassDiff;
import dev.molt.internal.reload.diff.FieldChange;
import dev.molt.internal.reload.diff.FieldFate;
import dev.molt.internal.reload.diff.FileDiff;
import dev.molt.internal.reload.diff.ProgramDiff;
import dev.molt.internal.reload.load.Generation;
import dev.molt.internal.reload.load.Listings;
import dev.molt.internal.reload.load.LoadedFile;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.plan.Change;
import dev.molt.internal.reload.plan.ClassLinks;
import dev.molt.internal.reload.plan.ClassSuccessors;
import dev.molt.internal.reload.plan.FileFeature;
import dev.molt.internal.reload.plan.Program;
import dev.molt.internal.reload.plan.Unit;
import dev.molt.internal.reload.shape.Access;
import dev.molt.internal.reload.source.SourceFile;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.MethodNode;

/** Finds the reasons for a swap that depend on the running game, such as which classes are loaded or in use. */
final class Obstacles {
    private final Generation running;
    private final Program after;
    private final Shapes shapes;
    private final List<Premise> premises = new ArrayList<>();

    Obstacles(Generation running, Shapes shapes) {
        this.running = running;
        this.shapes = shapes;
        after = shapes.program();
    }

    /**
     * Checks that the edit can be applied as a patch, and throws {@link NeedsSwap} at the first reason why it cannot.
     * Returns the conditions that can only be checked later, between frames, when the patch is applied.
     */
    List<Premise> check(ProgramDiff diff, Change.Step step) throws NeedsSwap {
        for (FileDiff file : diff.files().values()) {
            ScriptLoader loader = requireNonNull(running.loaderOfFile(file.path()));
            requireLinkable(file.path(), loader);
            checkClassesThatComeOrGo(file, loader);
            for (ClassDiff type : file.classes().values()) {
                checkClass(file, type, loader);
            }
        }
        for (FieldChange change : diff.fields()) {
            checkField(change);
        }
        checkRenamedClasses(diff, step);
        checkMixWithSwap(diff, step);
        checkHandleLookUps(diff, step);
        return premises;
    }

    private void checkClass(FileDiff file, ClassDiff type, ScriptLoader loader) throws NeedsSwap {
        if (type.needsNewClass() != null) {
            throw new NeedsSwap(file.path(), type.needsNewClass());
        }
        Class<?> loaded = loader.loaded(type.name());
        for (String member : type.redeclared()) {
            Integer before = requireNonNull(file.before().classes().get(type.name()))
                    .members()
                    .get(member);
            Integer now = shapes.source.access(type.name(), member);
            boolean isField = member.indexOf('(') < 0;
            boolean isState = isField
                    && !Access.isStatic(Objects.requireNonNullElse(before, Opcodes.ACC_STATIC)
                            & Objects.requireNonNullElse(now, Opcodes.ACC_STATIC));
            if (isState && mayBeSerialized(type.name())) {
                throw new NeedsSwap(
                        file.path(), "the fields of " + type.label() + " were changed, and Java may serialize it");
            } else if (loaded != null
                    && Listings.isListed(loaded, isField)
                    && (isState || !isField && matters(file, type, member))) {
                throw new NeedsSwap(
                        file.path(),
                        "the " + (isField ? "fields" : "methods") + " of " + type.label()
                                + " were changed, and other code has listed them");
            } else if (FileFeature.HASHING_METHODS.contains(member) && (before == null || now == null)) {
                checkHashing(file, type, now != null);
            } else if (!isField
                    && type.members().contains(member)
                    && declaration(file.after(), type.name(), member)
                            .filter(method -> method.visibleParameterAnnotations != null)
                            .isPresent()) {
                throw new NeedsSwap(file.path(), "a new method of " + type.label() + " has annotated parameters");
            }
        }
    }

    private boolean mayBeSerialized(String className) {
        return !shapes.isA(className, Enum.class)
                && after.family(className).stream()
                        .anyMatch(name -> shapes.isA(name, Serializable.class) && !isWidget(name));
    }

    /**
     * Whether the class is a plain program's subclass of {@code JPanel}, {@code Canvas} or the like. Such classes are
     * {@code Serializable}, but games hardly ever serialize them, so their fields may still be patched. If a game does,
     * serialization lists the fields by reflection, and a separate check then rules out the patch.
     */
    private boolean isWidget(String className) {
        return running.platform().isPlain()
                && shapes.source.supertypes(className).stream()
                        .anyMatch(name -> name.equals("java/awt/Component") || name.startsWith("javax/swing/"));
    }

    /**
     * Whether the method is public or annotated in either version. A library that has listed the class's methods by
     * reflection, such as an event bus, usually picks those, so its cached list would be out of date after a patch.
     */
    private static boolean matters(FileDiff file, ClassDiff type, String member) {
        return !member.startsWith("<")
                && Stream.of(file.before(), file.after())
                        .flatMap(unit -> declaration(unit, type.name(), member).stream())
                        .anyMatch(method ->
                                (method.access & Opcodes.ACC_PUBLIC) != 0 || method.visibleAnnotations != null);
    }

    private static Optional<MethodNode> declaration(Unit unit, String className, String member) {
        return ClassFiles.readDeclarations(requireNonNull(unit.file().classes().get(className))).methods.stream()
                .filter(method -> member.equals(method.name + method.desc))
                .findFirst();
    }

    /**
     * Throws {@link NeedsSwap} for an edit of code such as {@code hashCode}, because hash tables have placed the
     * objects by their old hash codes. If the code is newly added, the patch may go ahead on the premise that no live
     * object has been hashed yet. The field in which Molt stores each object's identity hash shows whether that holds.
     */
    private void checkHashing(FileDiff file, ClassDiff type, boolean isAdded) throws NeedsSwap {
        String edit = "code was edited by which " + type.label() + " is found in hash tables";
        if (!isAdded
                || ClassFiles.field(
                                ClassFiles.readDeclarations(requireNonNull(file.before()
                                        .rewritten(running.platform().buildType())
                                        .classes()
                                        .get(type.name()))),
                                HashField.NAME)
                        == null) {
            throw new NeedsSwap(file.path(), edit);
        }
        premises.add(new Premise(Premise.Kind.NEVER_HASHED, type.name(), file.path(), edit));
    }

    private void checkClassesThatComeOrGo(FileDiff file, ScriptLoader loader) throws NeedsSwap {
        if (!file.after().file().scripts().containsAll(file.before().file().scripts())) {
            throw new NeedsSwap(file.path(), "a script was removed or renamed");
        }
        for (String name : file.removedClasses()) {
            String edit = "the class " + InternalNames.withoutPackage(name) + " was removed";
            if (after.owner(name) != null
                    || loader.isInUse(name)
                            && loader.file(file.path()).fields(name).values().stream()
                                    .anyMatch(field ->
                                            field.isStatic() && !field.isSynthetic() && field.constant() == null)) {
                throw new NeedsSwap(file.path(), edit);
            }
            premises.add(new Premise(Premise.Kind.NO_OBJECTS, name, file.path(), edit));
        }
        for (String name : file.addedClasses()) {
            ClassLinks type = requireNonNull(file.after().classes().get(name));
            ClassLinks above = after.classNamed(type.superName());
            if (running.program().owner(name) != null
                    || loader.links().to(name) != null
                    || !canTake(loader, file.path(), name, type)) {
                throw new NeedsSwap(file.path(), "an earlier class had the name " + InternalNames.withoutPackage(name));
            } else if (above != null
                    && !file.addedClasses().contains(above.name())
                    && type.uses().stream()
                            .anyMatch(use -> use.viaSuper()
                                    && use.member().startsWith("<init>")
                                    && Access.isPrivate(above.members().getOrDefault(use.member(), 0)))) {
                throw new NeedsSwap(file.path(), "a new class calls a private constructor of its superclass");
            }
        }
    }

    /**
     * Whether the loader can define a class of that name. It can never define a name twice, so a class that was
     * removed can return only with the members that it had.
     */
    static boolean canTake(ScriptLoader loader, String path, String name, ClassLinks type) {
        LoadedFile known = loader.versionWith(name);
        ClassLinks old = known == null ? null : known.unit().classes().get(name);
        return known == null
                || old != null
                        && known.unit().path().equals(path)
                        && old.access() == type.access()
                        && old.supertypes().equals(type.supertypes())
                        && old.members().equals(type.members())
                        && !(loader.isInUse(name) && type.members().containsKey("<clinit>()V"));
    }

    private void checkField(FieldChange change) throws NeedsSwap {
        SourceField field = change.field();
        String path = shapes.pathOf(field.className());
        if (change instanceof FieldChange.Added added
                && added.movedFrom().stream().anyMatch(old -> !old.type().equals(field.type()))) {
            throw new NeedsSwap(path, "the type of the field '" + field.name() + "' was changed");
        }
        FieldFate fate = change instanceof FieldChange.Edited edited ? edited.fate() : FieldFate.KEEP;
        if (fate != FieldFate.KEEP && field.constant() == null && shapes.isInterface(field.className())) {
            if (change instanceof FieldChange.Edited edited && edited.before().constant() != null) {
                throw new NeedsSwap(path, "the interface's field '" + field.name() + "' is no constant any more");
            }
            requireUnused(field.className(), "the interface's field '" + field.name() + "' was edited");
        } else if (fate == FieldFate.FRESH && !field.isStatic() && !field.standsAlone() && field.constant() == null) {
            requireUnused(
                    field.className(),
                    "the field '" + field.name() + "' is made anew, and is set by more than an initializer");
        }
    }

    private void requireUnused(String className, String edit) throws NeedsSwap {
        if (requireNonNull(running.loaderOf(className)).isInUse(className)) {
            throw new NeedsSwap(shapes.pathOf(className), edit);
        }
        premises.add(new Premise(Premise.Kind.UNUSED, className, shapes.pathOf(className), edit));
    }

    /** Requires a swap for a renamed class, as a patch cannot move objects and statics to another class. */
    private static void checkRenamedClasses(ProgramDiff diff, Change.Step step) throws NeedsSwap {
        if (diff.files().values().stream()
                .anyMatch(file -> !file.removedClasses().isEmpty())) {
            Set<String> files = new HashSet<>(step.reloaded());
            files.addAll(diff.files().keySet());
            for (Map.Entry<String, String> names : ClassSuccessors.of(
                            new Change.Step(step.before(), step.after(), files, List.of()))
                    .entrySet()) {
                String path =
                        requireNonNull(step.before().owner(names.getKey())).path();
                if (!names.getKey().equals(names.getValue()) && diff.files().containsKey(path)) {
                    throw new NeedsSwap(path, "the class " + ClassSuccessors.dotted(names.getKey()) + " was renamed");
                }
            }
        }
    }

    /**
     * If the commit swaps some files, throws {@link NeedsSwap} for a patched class whose fields change, or whose
     * declarations change while a subclass is swapped. The swap's search of the live objects relies on the declarations
     * that the class had before the patch.
     */
    private void checkMixWithSwap(ProgramDiff diff, Change.Step step) throws NeedsSwap {
        if (step.reloaded().stream().anyMatch(path -> step.before().unit(path) != null)) {
            for (ClassDiff type :
                    diff.classes().filter(ClassDiff::looksDifferent).toList()) {
                if (type.members().stream().anyMatch(member -> member.indexOf('(') < 0)
                        || after.family(type.name()).stream()
                                .map(shapes::pathOf)
                                .anyMatch(step.reloaded()::contains)) {
                    throw new NeedsSwap(
                            shapes.pathOf(type.name()),
                            "the members of " + type.label() + " were changed beside a swap");
                }
            }
        }
    }

    private void checkHandleLookUps(ProgramDiff diff, Change.Step step) throws NeedsSwap {
        for (String user : after.filesWith(FileFeature.HANDLE_LOOKUP)) {
            boolean isNew = diff.files().containsKey(user) || step.reloaded().contains(user);
            for (String path : Stream.concat(Stream.of(user), after.links(user).stream())
                    .filter(each -> !step.reloaded().contains(each))
                    .toList()) {
                FileDiff file = diff.files().get(path);
                LoadedFile loaded = requireNonNull(running.loaderOfFile(path)).file(path);
                if (file != null
                                && file.classes().values().stream()
                                        .anyMatch(type -> !type.members().isEmpty())
                        || isNew
                                && loaded.tables().values().stream()
                                        .anyMatch(table -> !table.hasAllInPlace(requireNonNull(
                                                        loaded.unit().classes().get(table.name()))
                                                .members()))) {
                    throw new NeedsSwap(
                            path,
                            "members came or went, and " + SourceFile.fileName(user)
                                    + " looks members up through the JVM");
                }
            }
        }
    }

    private void requireLinkable(String path, ScriptLoader loader) throws NeedsSwap {
        for (String tied : after.ties(path)) {
            if (running.loaderOfFile(tied) != loader) {
                throw new NeedsSwap(path, "it now needs package access to " + SourceFile.fileName(tied));
            }
        }
        for (String used : after.links(path)) {
            ScriptLoader wanted = running.loaderOfFile(used);
            for (String className : requireNonNull(after.unit(used)).classes().keySet()) {
                ScriptLoader linked = loader.versionWith(className) != null
                        ? loader
                        : loader.links().to(className);
                if (linked != null && linked != wanted) {
                    throw new NeedsSwap(
                            path, "it is linked to a version of " + SourceFile.fileName(used) + " that was undone");
                }
            }
        }
    }
}
