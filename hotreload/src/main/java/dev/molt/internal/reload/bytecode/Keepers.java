package dev.molt.internal.reload.bytecode;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Finds a field that existed before the save, and that still holds the value which a parameter or local variable had
 * when a set-up method ran. After {@code this.size = size}, for example, the field has the parameter's value.
 */
final class Keepers {
    /**
     * How many nested constructor calls, such as {@code super(size)}, are searched for a field that stores a parameter.
     */
    private static final int MOST_CALLS = 6;

    private final Statements statements;
    private final Flow flow;
    private final SliceEdit edit;

    Keepers(Statements statements, SliceEdit edit) {
        this.statements = statements;
        this.edit = edit;
        flow = statements.flow;
    }

    /**
     * Finds an assignment {@code this.field = variable} to a field that existed before the save, and that the game
     * cannot have changed since. {@code isLoad} recognises the instructions that load the variable.
     */
    Optional<FieldInsnNode> ownField(Predicate<AbstractInsnNode> isLoad) {
        return statements.all.stream()
                .flatMap(statement -> storesOf(statement, isLoad))
                .filter(store -> !edit.isNewField(store) && !edit.mayHaveChanged(store))
                .findFirst();
    }

    /**
     * Returns the chain of fields that leads from {@code this} to the stored value of that parameter, or an empty list
     * if there is none. If the superclass stores the argument of {@code super(size)}, the chain is that one field. For
     * {@code body = new Body(size)}, it is {@code body} and then the field in which {@code Body} stores the size.
     */
    List<FieldInsnNode> pathTo(int parameterSlot) {
        return pathTo(parameterSlot, 0);
    }

    private List<FieldInsnNode> pathTo(int slot, int depth) {
        Predicate<@Nullable AbstractInsnNode> isLoad =
                each -> each instanceof VarInsnNode load && load.getOpcode() < Opcodes.ISTORE && load.var == slot;
        if (depth > MOST_CALLS || isAssigned(slot)) {
            return List.of();
        }
        for (Statements.Statement statement : statements.all) {
            if (!statements.alwaysRuns(statement)) {
                continue;
            }
            Optional<FieldInsnNode> own =
                    storesOf(statement, isLoad::test).filter(this::isSetOnce).findFirst();
            if (own.isPresent()) {
                return List.of(own.get());
            }
            for (AbstractInsnNode instruction : statement.code()) {
                List<FieldInsnNode> path = instruction instanceof MethodInsnNode call && call.name.equals("<init>")
                        ? pathThrough(call, isLoad, depth)
                        : List.of();
                if (!path.isEmpty()) {
                    return path;
                }
            }
        }
        return List.of();
    }

    private List<FieldInsnNode> pathThrough(
            MethodInsnNode call, Predicate<@Nullable AbstractInsnNode> isLoad, int depth) {
        List<@Nullable AbstractInsnNode> arguments = flow.argumentsOf(call);
        int position = IntStream.range(1, arguments.size())
                .filter(i -> isLoad.test(arguments.get(i)))
                .findFirst()
                .orElse(-1);
        Callee constructor = position < 0 ? null : Callee.of(call, edit::scriptNamed);
        if (constructor == null) {
            return List.of();
        }
        List<FieldInsnNode> inner = new Keepers(new Statements(constructor.type(), constructor.method()), edit)
                .pathTo(constructor.slotOf(position), depth + 1);
        if (inner.isEmpty() || inner.stream().anyMatch(field -> storeCount(field) > 0)) {
            return List.of();
        } else if (Flow.isThis(arguments.get(0))) {
            return inner;
        }
        return Statements.nextReal(call.getNext()) instanceof FieldInsnNode store
                        && store.getOpcode() == Opcodes.PUTFIELD
                        && Flow.isThis(flow.argumentsOf(store).get(0))
                        && flow.argumentsOf(store).get(1) == arguments.get(0)
                        && isSetOnce(store)
                ? Stream.concat(Stream.of(store), inner.stream()).toList()
                : List.of();
    }

    /**
     * The stores of a statement such as {@code a = variable} or {@code a = b = variable}, into fields of {@code this}.
     */
    private static Stream<FieldInsnNode> storesOf(Statements.Statement statement, Predicate<AbstractInsnNode> isLoad) {
        List<AbstractInsnNode> rest =
                statement.code().stream().dropWhile(Flow::isThis).toList();
        boolean isPlainCopy = rest.size() > 1
                && isLoad.test(rest.get(0))
                && rest.stream()
                        .skip(1)
                        .map(AbstractInsnNode::getOpcode)
                        .allMatch(opcode ->
                                opcode == Opcodes.PUTFIELD || opcode == Opcodes.DUP_X1 || opcode == Opcodes.DUP2_X1);
        return isPlainCopy
                ? rest.stream().filter(FieldInsnNode.class::isInstance).map(FieldInsnNode.class::cast)
                : Stream.empty();
    }

    private boolean isSetOnce(FieldInsnNode store) {
        return !edit.isNewField(store) && storeCount(store) == 1 && edit.isOnlySetByItsConstructors(store);
    }

    private long storeCount(FieldInsnNode field) {
        return Arrays.stream(flow.code)
                .filter(each -> each.getOpcode() == Opcodes.PUTFIELD
                        && each instanceof FieldInsnNode store
                        && store.name.equals(field.name)
                        && store.desc.equals(field.desc))
                .count();
    }

    private boolean isAssigned(int slot) {
        return IntStream.range(0, flow.code.length)
                .anyMatch(index -> !flow.storesOf(index, slot).isEmpty());
    }
}
