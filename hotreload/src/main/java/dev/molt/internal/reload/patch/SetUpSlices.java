package dev.molt.internal.reload.patch;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.reload.bytecode.CodeText;
import dev.molt.internal.reload.bytecode.InitializerFinder;
import dev.molt.internal.reload.bytecode.MethodSummary;
import dev.molt.internal.reload.bytecode.Slice;
import dev.molt.internal.reload.bytecode.SourceField;
import dev.molt.internal.reload.diff.NewFields;
import dev.molt.internal.reload.diff.SetUpCode;
import dev.molt.internal.reload.plan.Unit;
import dev.molt.internal.reload.shape.Access;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Finds the set-up code that gives new fields their values, and adds a {@link Slice} of each such method to its class. */
final class SetUpSlices {
    private final Shapes shapes;
    private final NewFields newFields;
    private final SetUpCode setUpCode;
    private final List<FieldSetUp> found = new ArrayList<>();

    SetUpSlices(Shapes shapes, NewFields newFields, SetUpCode setUpCode) {
        this.shapes = shapes;
        this.newFields = newFields;
        this.setUpCode = setUpCode;
    }

    /** In the order in which they are to run: by phase, and a superclass's first. */
    List<FieldSetUp> found() {
        return found.stream()
                .sorted(Comparator.comparing(FieldSetUp::phase)
                        .thenComparing(each ->
                                shapes.source.supertypes(each.holderClass()).size())
                        .thenComparing(each -> !each.isConstructor()))
                .toList();
    }

    /** Whether the file's code uses a new field. */
    boolean concerns(Unit unit) {
        return unit.classes().values().stream()
                .flatMap(type -> type.uses().stream())
                .filter(use -> use.member().indexOf('(') < 0 && shapes.isScript(use.owner()))
                .anyMatch(use -> newFields.has(shapes.source.declarer(use.owner(), use.member()), use.member()));
    }

    /** Looks at one rewritten class, and hands over the methods that it is to get. */
    void slice(ClassNode type, Consumer<MethodNode> addMethod) {
        List<MethodNode> constructors = type.methods.stream()
                .filter(method -> method.name.equals("<init>") && !onlyDelegates(type, method))
                .toList();
        if (constructors.stream().anyMatch(this::usesNewField)) {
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
                    && usesNewField(method)
                    && !new Slice(type, method, editOf(type)).isEmpty()) {
                setUpCode
                        .phaseOf(type.name, method.name + method.desc)
                        .or(() -> phaseOfSharedCode(type, method))
                        .ifPresent(phase -> slice(type, List.of(method), phase, addMethod));
            }
        }
    }

    /** A method that other code calls too counts where set-up has it fill a field that the game takes never to be null. */
    private Optional<SetUpCode.Phase> phaseOfSharedCode(ClassNode type, MethodNode method) {
        boolean setsRequiredField = new Slice(type, method, editOf(type))
                .fields().stream()
                        .map(this::sourceOf)
                        .anyMatch(field -> field != null && newFields.isTakenForGranted(field));
        return setsRequiredField ? setUpCode.phaseOfSomeCaller(type.name, method.name + method.desc) : Optional.empty();
    }

    /** An object does not tell which constructor made it, so all of them must agree. */
    private void slice(
            ClassNode type, List<MethodNode> methods, SetUpCode.Phase phase, Consumer<MethodNode> addMethod) {
        List<Slice> slices = methods.stream()
                .map(method -> new Slice(type, method, editOf(type)))
                .toList();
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
        String obstacle = slices.stream()
                .map(Slice::obstacle)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
        if (obstacle == null
                && slices.stream()
                                .map(slice -> CodeText.of(slice.toMethod(name)))
                                .distinct()
                                .count()
                        > 1) {
            obstacle = "in a way that depends on the constructor";
        }
        if (obstacle == null) {
            addMethod.accept(first.toMethod(name));
        }
        MethodNode method = methods.get(0);
        boolean isConstructor = method.name.equals("<init>");
        // Where the method sets the fields of other objects, it is those that have missed something.
        String owner = fields.get(0).className();
        boolean isForOthers = obstacle != null
                && !shapes.source.supertypes(type.name).contains(owner)
                && fields.stream()
                        .allMatch(
                                field -> !field.isStatic() && field.className().equals(owner));
        found.add(new FieldSetUp(
                isForOthers ? owner : type.name,
                phase,
                isConstructor && !isForOthers,
                Access.isStatic(method.access) && !isForOthers,
                fields,
                obstacle == null ? name : null,
                type.sourceFile + ":" + first.line(),
                (isConstructor ? "a constructor" : method.name) + " sets the new field '"
                        + fields.get(0).name() + "'" + (obstacle == null ? "" : " " + obstacle)));
    }

    private Slice.Edit editOf(ClassNode type) {
        return new Slice.Edit() {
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
                        && source.standsAlone();
            }

            @Override
            public boolean hasRunBefore(MethodInsnNode call) {
                return newFields.addedCalls(type.name, new MethodSummary.Call(call.owner, call.name + call.desc, false))
                        <= 0;
            }
        };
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
