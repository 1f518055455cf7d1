package dev.molt.internal.reload.commit;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.reload.bytecode.ClassFiles;
import dev.molt.internal.reload.bytecode.CodeText;
import dev.molt.internal.reload.bytecode.ConstructorCalls;
import dev.molt.internal.reload.bytecode.EagerLambdas;
import dev.molt.internal.reload.bytecode.Slice;
import dev.molt.internal.reload.bytecode.SliceEdit;
import dev.molt.internal.reload.commit.SetUpVersion.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * One version of a set-up method's code, in a form that can be compared with the other version. A helper method that
 * only this version has is inlined, so renaming, moving or extracting a helper does not count as an edit.
 */
final class SetUpBody implements SliceEdit {
    private final SetUpVersion version;
    private final String className;
    private final Set<Method> inlined = new HashSet<>();

    /** The method's code as text, with its variables and jumps, for an exact comparison with the other version. */
    private final StringBuilder exact = new StringBuilder();

    /** How often each instruction occurs, not counting gotos, returns, and loads and stores of local variables. */
    private final Map<String, Integer> counts = new HashMap<>();

    /**
     * The statements that assign fields which the other version of the program lacks, copied into methods of their own.
     * They are ignored when the two versions are compared.
     */
    private final List<MethodNode> slices = new ArrayList<>();

    /** {@code className} is the class whose objects run the method. */
    SetUpBody(SetUpVersion version, String className, Method method) {
        this(version, className);
        read(method);
    }

    private SetUpBody(SetUpVersion version, String className) {
        this.version = version;
        this.className = className;
    }

    /**
     * Whether both versions do the same, apart from statements that set added or removed fields. Such statements are
     * not reported as edited set-up code, because the reload has already run those for the added fields.
     */
    boolean isLike(SetUpBody other) {
        boolean isReshaped =
                !inlined.isEmpty() || !slices.isEmpty() || !other.inlined.isEmpty() || !other.slices.isEmpty();
        // Inlining a helper method, or a statement that sets an added or removed field, shifts the numbers of variables
        // and jump targets. In those cases, compare only how often each instruction occurs.
        return isReshaped ? addsOnlySlicesTo(other) && other.addsOnlySlicesTo(this) : exact.compareTo(other.exact) == 0;
    }

    @Override
    public boolean isNewField(FieldInsnNode field) {
        return version.aloneHas(field.owner, field.name + field.desc);
    }

    @Override
    public boolean hasOwnInitializer(FieldInsnNode field) {
        return false;
    }

    @Override
    public boolean hasRunBefore(MethodInsnNode call) {
        return false;
    }

    @Override
    public boolean isLate(FieldInsnNode field) {
        return false;
    }

    @Override
    public boolean mayHaveChanged(FieldInsnNode field) {
        return false;
    }

    @Override
    public boolean mayBeModified(FieldInsnNode field) {
        return false;
    }

    @Override
    public boolean keepsInitialValue(FieldInsnNode field) {
        return false;
    }

    @Override
    public List<ConstructorCalls.Way> waysToArgument(MethodNode constructor, int position, boolean mayBeMutable) {
        return List.of();
    }

    @Override
    public boolean isOnlySetByItsConstructors(FieldInsnNode field) {
        return true;
    }

    /**
     * Returns the field instructions in {@code path} unchanged, in place of code that reads through those fields. The
     * result could not run, but this class only compares statements, and never runs them.
     */
    @Override
    public List<AbstractInsnNode> readOf(List<FieldInsnNode> path, Type type) {
        return List.copyOf(path);
    }

    @Override
    public @Nullable ClassNode scriptNamed(String name) {
        return version.program.owner(name) == null ? null : version.node(name);
    }

    @Override
    public @Nullable Slice helperOf(MethodInsnNode call) {
        return null;
    }

    private boolean addsOnlySlicesTo(SetUpBody other) {
        SetUpBody sliced = new SetUpBody(version, className);
        slices.forEach(slice -> sliced.read(List.of(slice.instructions.toArray())));
        return counts.entrySet().stream()
                .allMatch(each -> each.getValue()
                        <= other.counts.getOrDefault(each.getKey(), 0) + sliced.counts.getOrDefault(each.getKey(), 0));
    }

    private void read(Method method) {
        MethodNode node = version.node(method);
        List<AbstractInsnNode> code = version.codeOf(method);
        if (EagerLambdas.makesAny(version.node(method.className()), node)
                || code.stream().anyMatch(each -> each instanceof FieldInsnNode field && isNewField(field))) {
            Slice slice = Slice.of(version.node(method.className()), node, this);
            if (!slice.isEmpty()) {
                slices.add(slice.toMethod("slice"));
            }
        }
        exact.append(textOf(code, node.tryCatchBlocks));
        read(code);
    }

    private void read(List<AbstractInsnNode> code) {
        for (AbstractInsnNode instruction : code) {
            Handle lambda = ClassFiles.lambdaTarget(instruction);
            if (instruction instanceof MethodInsnNode call && version.aloneHas(call.owner, call.name + call.desc)) {
                Method helper = requireNonNull(version.resolve(call.owner, call.name + call.desc));
                if (inlined.add(helper)) {
                    read(helper);
                } else {
                    counts.merge("another call of a helper", 1, Integer::sum);
                }
            } else if (lambda != null && ClassFiles.isLambdaBody(lambda.getName()) && runsAtOnce(instruction)) {
                read(new Method(lambda.getOwner(), lambda.getName() + lambda.getDesc()));
            } else if (lambda != null && isOnlyInThisVersion(lambda) && runsAtOnce(instruction)) {
                Method target = requireNonNull(version.resolve(lambda.getOwner(), lambda.getName() + lambda.getDesc()));
                if (inlined.add(target)) {
                    read(target);
                }
            } else if (instruction instanceof FieldInsnNode field && isNewField(field)) {
                counts.merge(field.getOpcode() + " of a field that only one version has", 1, Integer::sum);
            } else if (!onlyMoves(instruction)) {
                counts.merge(textOf(List.of(instruction), List.of()), 1, Integer::sum);
            }
        }
    }

    /**
     * The code as text, without the names that a rename may change, such as that of the method in {@code this::story}.
     */
    private String textOf(List<AbstractInsnNode> code, List<TryCatchBlockNode> handlers) {
        String text = CodeText.of(code, handlers);
        for (AbstractInsnNode instruction : code) {
            Handle target = ClassFiles.lambdaTarget(instruction);
            if (target != null) {
                String name = isOnlyInThisVersion(target) ? "?" : target.getName();
                text = text.replace(target.toString(), "L" + target.getOwner() + ";." + name + target.getDesc());
            }
        }
        return version.withoutOwnNames(text, className);
    }

    private boolean isOnlyInThisVersion(Handle method) {
        return version.aloneHas(method.getOwner(), method.getName() + method.getDesc());
    }

    /**
     * Whether the lambda is passed straight to {@code forEach} or a stream, and so runs as part of the set-up. A stored
     * callback does not count, because a reload gives it its new code anyway.
     */
    private static boolean runsAtOnce(AbstractInsnNode lambda) {
        return lambda.getNext() instanceof MethodInsnNode call
                && (call.name.equals("forEach") || call.owner.startsWith("java/util/stream/"));
    }

    private static boolean onlyMoves(AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        return opcode < 0
                || instruction instanceof VarInsnNode
                || opcode == Opcodes.GOTO
                || opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN;
    }
}
