package dev.molt.internal.reload.bytecode;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Answers a {@link Slice}'s questions about the edit, such as which fields are new. */
public interface SliceEdit {
    boolean isNewField(FieldInsnNode field);

    /**
     * Whether the reload evaluates this new field's initializer separately. If so, the initializer is not among the
     * statements that a {@link Slice} copies from the constructor.
     */
    boolean hasOwnInitializer(FieldInsnNode field);

    /** Whether the field's initializer reads other new fields, and so runs late, in its constructor's slice. */
    boolean isLate(FieldInsnNode field);

    /** Whether the old set-up code made this call too, so that live objects already have its effect. */
    boolean hasRunBefore(MethodInsnNode call);

    /** Whether the game may have given that old field another value since its object was set up. */
    boolean mayHaveChanged(FieldInsnNode field);

    /** Whether the game may have changed the content of the object in that old field, as by adding to a list. */
    boolean mayBeModified(FieldInsnNode field);

    /**
     * Whether the old field's initializer always gives the same value, and set-up code does not change that value.
     * Comparing a live object's field with it then shows whether the game has changed the field.
     */
    boolean keepsInitialValue(FieldInsnNode field);

    /**
     * The ways to find the constructor's argument at that position, counted from 0. Empty if there is none.
     * {@code mayBeMutable} says that the slice would be right even if the game had changed the argument's content
     * since.
     */
    List<ConstructorCalls.Way> waysToArgument(MethodNode constructor, int position, boolean mayBeMutable);

    /** Whether no old code assigns that field but the constructors of the class that declares it. */
    boolean isOnlySetByItsConstructors(FieldInsnNode field);

    /**
     * Returns bytecode that reads a chain of fields, such as {@code this.body.size}, and gives a value of {@code type}.
     * {@code path} lists the fields, which may be private to other classes.
     */
    List<AbstractInsnNode> readOf(List<FieldInsnNode> path, Type type);

    /** The new version of a script's class; null for any other class. */
    @Nullable
    ClassNode scriptNamed(String className);

    /**
     * If the call is of a helper method that only sets up new fields, returns that whole method as a {@linkplain
     * Slice#ofWholeMethod slice}, to run within the caller's slice. Otherwise returns null.
     */
    @Nullable
    Slice helperOf(MethodInsnNode call);
}
