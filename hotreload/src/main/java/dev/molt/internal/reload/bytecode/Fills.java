package dev.molt.internal.reload.bytecode;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Finds which objects the statements of a method modify, or <em>fill</em>. For example, {@code deck.add(card)},
 * {@code deal(deck)} and {@code cards.forEach(deck::add)} all fill {@code deck}.
 */
final class Fills {
    /** How many nested calls are followed to see whether a helper method modifies its argument. */
    private static final int MOST_CALLS = 3;

    private final Statements statements;
    private final Flow flow;
    private final boolean isStatic;
    private final Function<String, @Nullable ClassNode> scripts;
    private final int depth;

    /**
     * Caches {@link #targetsOf}, which has to analyse the methods that a statement calls. The key is the index of the
     * statement's first instruction.
     */
    private final Map<Integer, List<AbstractInsnNode>> knownTargets = new HashMap<>();

    /** {@code scripts} gives a script's class by name, and null for any other class. */
    Fills(MethodNode method, Statements statements, Function<String, @Nullable ClassNode> scripts) {
        this(method, statements, scripts, 0);
    }

    private Fills(MethodNode method, Statements statements, Function<String, @Nullable ClassNode> scripts, int depth) {
        this.statements = statements;
        this.scripts = scripts;
        this.depth = depth;
        flow = statements.flow;
        isStatic = (method.access & Opcodes.ACC_STATIC) != 0;
    }

    /** The instructions that load the objects which the statement modifies, from a field or a local variable. */
    List<AbstractInsnNode> targetsOf(Statements.Statement statement) {
        return knownTargets.computeIfAbsent(statement.start(), unused -> List.copyOf(findTargets(statement)));
    }

    private List<AbstractInsnNode> findTargets(Statements.Statement statement) {
        List<AbstractInsnNode> targets = new ArrayList<>();
        AbstractInsnNode head = headOf(statement);
        if (flow.height(flow.indexOf(head) + 1) == 1 && endsInAnEffect(statement)) {
            targets.add(head);
        }
        for (AbstractInsnNode instruction : statement.code()) {
            int index = flow.indexOf(instruction);
            int base = flow.height(index) - flow.taken(index);
            for (int i = 0; i < flow.taken(index); i++) {
                AbstractInsnNode argument = flow.source(index, base + i);
                if (argument != null && readsAnObject(argument) && fillsArgument(instruction, i)) {
                    targets.add(argument);
                }
            }
        }
        targets.removeIf(target -> !readsAnObject(target));
        return targets;
    }

    /**
     * The {@link #targetsOf targets}, and for each local variable among them, where its object came from. For
     * {@code for (int[] row : grid) row[0] = 1}, that adds {@code grid}.
     */
    Stream<AbstractInsnNode> originsOf(Statements.Statement statement) {
        return originsOf(targetsOf(statement));
    }

    Stream<AbstractInsnNode> originsOf(List<AbstractInsnNode> targets) {
        List<AbstractInsnNode> origins = new ArrayList<>(targets);
        Set<AbstractInsnNode> seen = new HashSet<>(origins);
        for (int i = 0; i < origins.size(); i++) {
            if (origins.get(i) instanceof VarInsnNode load) {
                flow.storesOf(flow.indexOf(load), load.var).stream()
                        .map(statements::of)
                        .filter(Objects::nonNull)
                        .map(this::headOf)
                        .filter(head -> readsAnObject(head) && seen.add(head))
                        .forEach(origins::add);
            }
        }
        return origins.stream();
    }

    /** Whether the instruction makes a lambda or method reference for a {@code forEach}, which runs it at once. */
    static boolean isLoopBody(AbstractInsnNode instruction) {
        return ClassFiles.lambdaTarget(instruction) != null
                && Statements.nextReal(instruction.getNext()) instanceof MethodInsnNode call
                && call.name.startsWith("forEach");
    }

    /** Whether a collection's method of that name puts something into it. */
    static boolean adds(String methodName) {
        return methodName.matches("(add|put|offer|push|compute|merge)([A-Z]\\w*)?");
    }

    /** Whether the call modifies its argument at that position. For an instance method, position 0 is the receiver. */
    private boolean fillsArgument(AbstractInsnNode instruction, int position) {
        if (instruction instanceof InvokeDynamicInsnNode) {
            return position == 0
                    && isLoopBody(instruction)
                    && !ClassFiles.isLambdaBody(Objects.requireNonNull(ClassFiles.lambdaTarget(instruction))
                            .getName());
        }
        if (!(instruction instanceof MethodInsnNode call)) {
            return false;
        }
        if (call.name.equals("arraycopy") && call.owner.equals("java/lang/System")) {
            return position == 2;
        }
        if (position == 0 && call.getOpcode() != Opcodes.INVOKESTATIC) {
            // A call such as add() modifies its collection even where the code uses the result, as in "if
            // (seen.add(name))".
            return call.owner.startsWith("java/util/") && adds(call.name);
        }
        Callee helper = depth == MOST_CALLS ? null : Callee.of(call, scripts);
        if (helper == null) {
            return false;
        }
        int slot = helper.slotOf(position);
        Fills inner = new Fills(helper.method(), new Statements(helper.type(), helper.method()), scripts, depth + 1);
        return inner.statements.all.stream()
                .flatMap(inner::originsOf)
                .anyMatch(origin -> origin instanceof VarInsnNode load && load.var == slot);
    }

    /**
     * Returns the statement's first instruction, or its second if the first loads {@code this}. For
     * {@code this.deck.add(card)}, that is the read of {@code deck}.
     */
    private AbstractInsnNode headOf(Statements.Statement statement) {
        List<AbstractInsnNode> code = statement.code();
        return code.get(code.size() > 1 && isThis(code.get(0)) ? 1 : 0);
    }

    private boolean readsAnObject(AbstractInsnNode instruction) {
        return instruction instanceof FieldInsnNode read
                ? (read.getOpcode() == Opcodes.GETFIELD || read.getOpcode() == Opcodes.GETSTATIC)
                        && read.desc.length() > 1
                        && !read.desc.equals("Ljava/lang/String;")
                : instruction.getOpcode() == Opcodes.ALOAD && !isThis(instruction);
    }

    private boolean isThis(AbstractInsnNode instruction) {
        return !isStatic && Flow.isThis(instruction);
    }

    private static boolean endsInAnEffect(Statements.Statement statement) {
        AbstractInsnNode last = statement.last();
        // A lambda such as "n -> scores.put(n, 0)" returns with its unused result still on the stack.
        boolean dropsResult = last.getOpcode() == Opcodes.POP
                || last.getOpcode() == Opcodes.POP2
                || last.getOpcode() == Opcodes.RETURN && statement.code().size() > 1;
        AbstractInsnNode effect =
                dropsResult ? statement.code().get(statement.code().size() - 2) : last;
        return effect.getOpcode() == Opcodes.PUTFIELD
                || effect.getOpcode() >= Opcodes.IASTORE && effect.getOpcode() <= Opcodes.SASTORE
                || effect instanceof MethodInsnNode call
                        && (call.getOpcode() != Opcodes.INVOKESTATIC || call.owner.startsWith("java/util/"));
    }
}
