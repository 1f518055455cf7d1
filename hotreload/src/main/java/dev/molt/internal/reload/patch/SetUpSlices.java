package dev.molt.internal.reload.patch;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.reload.bytecode.ClassFiles;
import dev.molt.internal.reload.bytecode.CodeText;
import dev.molt.internal.reload.bytecode.ConstructorCalls;
import dev.molt.internal.reload.bytecode.EagerLambdas;
import dev.molt.internal.reload.bytecode.InitializerFinder;
import dev.molt.internal.reload.bytecode.MethodSummary;
import dev.molt.internal.reload.bytecode.OwnCall;
import dev.molt.internal.reload.bytecode.Slice;
import dev.molt.internal.reload.bytecode.SliceEdit;
import dev.molt.internal.reload.bytecode.SourceField;
import dev.molt.internal.reload.compile.BuildType;
import dev.molt.internal.reload.diff.NewFields;
import dev.molt.internal.reload.diff.ProgramClasses;
import dev.molt.internal.reload.diff.SetUpCode;
import dev.molt.internal.reload.plan.Change;
import dev.molt.internal.reload.plan.Program;
import dev.molt.internal.reload.plan.ReachedCode;
import dev.molt.internal.reload.plan.Unit;
import dev.molt.internal.reload.rewrite.FieldPathRead;
import dev.molt.internal.reload.shape.Access;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Finds the set-up code that gives new fields their values, and adds a {@link Slice} of each such method to its class.
 */
final class SetUpSlices {
    /**
     * How deeply calls of {@linkplain #helperOf methods that only set up new fields} are followed from set-up code, as
     * a longer chain could overflow the stack. A method beyond this depth gets a {@link Slice} of its own.
     */
    private static final int MOST_HELPER_DEPTH = 20;

    private final Shapes shapes;
    private final NewFields newFields;
    private final SetUpCode setUpCode;
    private final List<FieldSetUp> found = new ArrayList<>();
    private final Map<FieldSetUp, ReachedCode> reached = new HashMap<>();
    private final Map<MethodNode, Optional<Slice>> helpers = new HashMap<>();
    private final Program after;
    private final OldFields oldFields;
    private final ConstructorCalls calls;
    private int helperDepth;

    SetUpSlices(Shapes shapes, NewFields newFields, Change.Step step, BuildType buildType) {
        after = step.after();
        this.shapes = shapes;
        this.newFields = newFields;
        setUpCode = new SetUpCode(step.before(), after, buildType);
        oldFields = new OldFields(shapes, newFields, setUpCode, after, buildType);
        calls = new ConstructorCalls(new ProgramClasses(step.before()), new ProgramClasses(after));
    }

    /**
     * Returns the groups of set-up statements that give new fields their values, in the order in which they must run:
     * those from constructors, then from {@code onCreated}, then from {@code start}, each time a superclass's before a
     * subclass's. A group that reads another class's new field comes after the group that sets that field.
     */
    List<FieldSetUp> found() {
        List<FieldSetUp> byPhase = found.stream()
                .sorted(Comparator.comparing(FieldSetUp::phase)
                        .thenComparing(each ->
                                shapes.source.supertypes(each.holderClass()).size())
                        .thenComparing(each -> !each.isConstructor()))
                .toList();
        List<FieldSetUp> ordered = new ArrayList<>();
        Set<FieldSetUp> seen = new HashSet<>();
        byPhase.forEach(each -> addInOrder(each, byPhase, seen, ordered));
        return ordered;
    }

    private void addInOrder(
            FieldSetUp setUp, List<FieldSetUp> byPhase, Set<FieldSetUp> seen, List<FieldSetUp> ordered) {
        if (!seen.add(setUp)) {
            return;
        }
        Set<String> family = after.family(setUp.holderClass());
        for (FieldSetUp other : byPhase) {
            boolean isEarlier = family.contains(other.holderClass())
                            || after.family(other.holderClass()).contains(setUp.holderClass())
                    ? byPhase.indexOf(other) < byPhase.indexOf(setUp)
                    : requireNonNull(reached.get(setUp))
                            .readsAny(other.fields().stream()
                                    .map(SourceField::name)
                                    .collect(Collectors.toSet()));
            if (isEarlier) {
                addInOrder(other, byPhase, seen, ordered);
            }
        }
        ordered.add(setUp);
    }

    /** Whether the file's code uses a new field. */
    boolean concerns(Unit unit) {
        return unit.classes().values().stream()
                .flatMap(type -> type.uses().stream())
                .filter(use -> use.member().indexOf('(') < 0 && shapes.isScript(use.owner()))
                .anyMatch(use -> newFields.has(shapes.source.declarer(use.owner(), use.member()), use.member()));
    }

    /** Slices the set-up methods of one rewritten class, and passes each slice to {@code addMethod}. */
    void slice(ClassNode type, Consumer<MethodNode> addMethod) {
        List<MethodNode> constructors = type.methods.stream()
                .filter(method -> method.name.equals("<init>") && !onlyDelegates(type, method))
                .toList();
        if (type.methods.stream().noneMatch(this::usesNewField)) {
            return;
        }
        Predicate<MethodNode> maySetNewField = method -> maySetNewField(type, method);
        if (constructors.stream().anyMatch(maySetNewField)) {
            slice(
                    type,
                    constructors.stream()
                            .filter(each -> setUpCode.mayHaveRun(type.name, each.name + each.desc))
                            .toList(),
                    SetUpCode.Phase.CONSTRUCTED,
                    addMethod);
        }
        for (MethodNode method : List.copyOf(type.methods)) {
            if (!method.name.startsWith("<")
                    && (method.access & Opcodes.ACC_SYNTHETIC) == 0
                    && maySetNewField.test(method)
                    && helperOf(type, method) == null
                    && !sliceOf(type, method).isEmpty()
                    && !isOnlyReferredTo(type, method)) {
                setUpCode
                        .phaseOf(type.name, method.name + method.desc)
                        .or(() -> phaseOfSharedCode(type, method))
                        .ifPresent(phase -> slice(type, List.of(method), phase, addMethod));
            }
        }
    }

    private boolean maySetNewField(ClassNode type, MethodNode method) {
        return usesNewField(method)
                || EagerLambdas.makesAny(type, method)
                || Arrays.stream(method.instructions.toArray())
                        .anyMatch(each -> each instanceof MethodInsnNode call && helperOf(type, call) != null);
    }

    private @Nullable Slice helperOf(ClassNode type, MethodInsnNode call) {
        MethodNode method = call.owner.equals(type.name) ? ClassFiles.method(type, call.name, call.desc) : null;
        return method == null ? null : helperOf(type, method);
    }

    /**
     * Returns the slice of a <em>helper</em>, or null for any other method. A helper is a void method that does nothing
     * but set up new fields, and that is only called on {@code this}, such as {@code addItem("sword")} in
     * {@code start}. It runs as part of its caller's slice, so it gets the same arguments, in the same order, as at a
     * fresh start.
     */
    private @Nullable Slice helperOf(ClassNode type, MethodNode method) {
        helperDepth++;
        // Store an empty entry first, so that the search ends if the method calls itself.
        if (helpers.putIfAbsent(method, Optional.empty()) == null
                && helperDepth <= MOST_HELPER_DEPTH
                && !method.name.startsWith("<")
                && method.desc.endsWith(")V")
                && (method.access & (Opcodes.ACC_STATIC | Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE)) == 0
                && maySetNewField(type, method)) {
            Slice whole = Slice.ofWholeMethod(type, method, new Edit(type, method.name + method.desc));
            if (whole != null && isOnlyCalled(type, method, OwnCall::isOnThis)) {
                helpers.put(method, Optional.of(whole));
            }
        }
        helperDepth--;
        return requireNonNull(helpers.get(method)).orElse(null);
    }

    /**
     * Whether the method is never called directly, and runs only through a method reference that its own class runs at
     * once, as in {@code names.forEach(this::add)}. It then needs no slice of its own, as it belongs to the slice of
     * the method that contains the reference.
     */
    private boolean isOnlyReferredTo(ClassNode type, MethodNode method) {
        return OwnCall.allOf(type, method).isEmpty()
                && setUpCode.isOnlyCalledByItsClass(type.name, method.name + method.desc);
    }

    private boolean isOnlyCalled(ClassNode type, MethodNode method, Predicate<OwnCall> way) {
        List<OwnCall> calls = OwnCall.allOf(type, method);
        return !calls.isEmpty()
                && calls.stream().allMatch(way)
                && setUpCode.isOnlyCalledByItsClass(type.name, method.name + method.desc);
    }

    /**
     * Returns the set-up phase of a method that both set-up code and other code call. Returns empty unless the method
     * sets a new field that the game uses without a null check, as only then does it count as set-up code.
     */
    private Optional<SetUpCode.Phase> phaseOfSharedCode(ClassNode type, MethodNode method) {
        boolean setsRequiredField = sliceOf(type, method).fields().stream()
                .map(this::sourceOf)
                .anyMatch(field -> field != null && newFields.isTakenForGranted(field));
        return setsRequiredField ? setUpCode.phaseOfSomeCaller(type.name, method.name + method.desc) : Optional.empty();
    }

    /**
     * Extracts the statements that set new fields from these set-up methods, into a method that live objects can run.
     * If the methods are several constructors, they must all give the same statements, because an object does not
     * record which constructor made it.
     */
    private void slice(
            ClassNode type, List<MethodNode> methods, SetUpCode.Phase phase, Consumer<MethodNode> addMethod) {
        List<Slice> slices =
                methods.stream().map(method -> sliceOf(type, method)).toList();
        Slice first =
                slices.stream().filter(slice -> !slice.isEmpty()).findFirst().orElse(null);
        List<SourceField> fields = first == null
                ? List.of()
                : first.fields().stream()
                        .map(field -> requireNonNull(sourceOf(field)))
                        .distinct()
                        .toList();
        if (first == null || fields.stream().allMatch(newFields::isLeftToHooks)) {
            return;
        }
        String name = Slice.METHOD_PREFIX
                + found.size()
                + ((methods.get(0).access & Opcodes.ACC_STATIC) == 0 ? "" : "$static");
        String obstacle = obstacleOf(type, methods, slices, first);
        if (obstacle == null) {
            addMethod.accept(first.toMethod(name));
        }
        MethodNode method = methods.get(0);
        boolean isConstructor = method.name.equals("<init>");
        // If the method sets new fields of another class, as in enemy.armor = 3, the live objects that lack the value
        // are those of that class, and not those of the class that declares the method.
        String owner = fields.get(0).className();
        boolean isForOthers = obstacle != null
                && !shapes.source.supertypes(type.name).contains(owner)
                && fields.stream()
                        .allMatch(
                                field -> !field.isStatic() && field.className().equals(owner));
        FieldSetUp setUp = new FieldSetUp(
                isForOthers ? owner : type.name,
                phase,
                isConstructor && !isForOthers,
                Access.isStatic(method.access) && !isForOthers,
                fields,
                fields.stream()
                        .filter(field ->
                                isConstructor && field.className().equals(type.name) && newFields.isLate(field))
                        .toList(),
                obstacle == null ? name : null,
                obstacle == null ? first.arguments() : List.of(),
                obstacle == null ? oldFields.declarationsOf(first.assumedUnchanged()) : Set.of(),
                type.sourceFile + ":" + first.line(),
                (isConstructor ? "a constructor" : method.name) + " sets the new field '" + first.fieldName() + "'"
                        + (obstacle == null ? "" : " " + obstacle));
        found.add(setUp);
        reached.put(setUp, ReachedCode.during(after, type.name, method.name + method.desc));
    }

    /**
     * Returns why the statements copied from these set-up methods cannot run on live objects, as the end of a message,
     * or null if they can. {@code first} is the first of the {@code slices} that has any statements.
     */
    private @Nullable String obstacleOf(ClassNode type, List<MethodNode> methods, List<Slice> slices, Slice first) {
        String obstacle = slices.stream()
                .map(Slice::obstacle)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
        if (obstacle == null && slices.size() > 1 && !first.arguments().isEmpty()) {
            obstacle = Slice.withoutArgument(first.arguments().get(0).name());
        }
        if (obstacle == null
                && slices.stream()
                                .map(slice -> CodeText.of(slice.toMethod(Slice.METHOD_PREFIX)))
                                .distinct()
                                .count()
                        > 1) {
            obstacle = "in a way that depends on the constructor";
        }
        if (obstacle == null
                && setUpCode
                        .phaseOf(type.name, methods.get(0).name + methods.get(0).desc)
                        .isPresent()
                && isOnlyCalled(type, methods.get(0), call -> call.isOnThis() && call.isConditional())) {
            obstacle = "beside other work, and is only called in a branch or a loop";
        }
        return obstacle;
    }

    private Slice sliceOf(ClassNode type, MethodNode method) {
        return Slice.of(type, method, new Edit(type, method.name + method.desc));
    }

    /** Answers the questions that {@link Slice} asks about the edit while it slices one method. */
    private final class Edit implements SliceEdit {
        private final ClassNode type;
        private final String sliced;

        Edit(ClassNode type, String sliced) {
            this.type = type;
            this.sliced = sliced;
        }

        @Override
        public @Nullable Slice helperOf(MethodInsnNode call) {
            return SetUpSlices.this.helperOf(type, call);
        }

        @Override
        public boolean mayHaveChanged(FieldInsnNode field) {
            return oldFields.isAssignedByTheGame(field, sliced);
        }

        @Override
        public boolean isOnlySetByItsConstructors(FieldInsnNode field) {
            return oldFields.isOnlySetByItsConstructors(field);
        }

        @Override
        public boolean mayBeModified(FieldInsnNode field) {
            return oldFields.isModifiedByTheGame(field, sliced);
        }

        @Override
        public boolean keepsInitialValue(FieldInsnNode field) {
            return oldFields.keepsInitialValue(field, sliced);
        }

        @Override
        public List<ConstructorCalls.Way> waysToArgument(MethodNode constructor, int position, boolean mayBeMutable) {
            return calls.waysTo(type.name, constructor.desc, position, mayBeMutable);
        }

        @Override
        public List<AbstractInsnNode> readOf(List<FieldInsnNode> path, Type valueType) {
            return FieldPathRead.of(path, valueType);
        }

        @Override
        public @Nullable ClassNode scriptNamed(String className) {
            return setUpCode.scriptNamed(className);
        }

        @Override
        public boolean isLate(FieldInsnNode field) {
            SourceField source = sourceOf(field);
            return source != null && newFields.isLate(source);
        }

        @Override
        public boolean isNewField(FieldInsnNode field) {
            return sourceOf(field) != null;
        }

        @Override
        public boolean hasOwnInitializer(FieldInsnNode field) {
            SourceField source = sourceOf(field);
            return source != null
                    && !source.isStatic()
                    && source.className().equals(type.name)
                    && source.initializer() != null
                    && source.standsAlone()
                    && !newFields.isLate(source);
        }

        @Override
        public boolean hasRunBefore(MethodInsnNode call) {
            return newFields.addedCalls(type.name, new MethodSummary.Call(call.owner, call.name + call.desc, false))
                    <= 0;
        }
    }

    private @Nullable SourceField sourceOf(FieldInsnNode field) {
        return shapes.isScript(field.owner)
                ? newFields.find(shapes.source.declarer(field.owner, field.name + field.desc), field.name)
                : null;
    }

    private boolean usesNewField(MethodNode method) {
        return Arrays.stream(method.instructions.toArray())
                .anyMatch(each -> each instanceof FieldInsnNode field && sourceOf(field) != null);
    }

    /** Whether the constructor calls another of its class, and has nothing to do with the new fields itself. */
    private boolean onlyDelegates(ClassNode type, MethodNode constructor) {
        return !usesNewField(constructor) && InitializerFinder.delegates(type, constructor);
    }
}
