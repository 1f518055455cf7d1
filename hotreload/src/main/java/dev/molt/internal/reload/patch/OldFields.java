package dev.molt.internal.reload.patch;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.reload.bytecode.ClassFiles;
import dev.molt.internal.reload.bytecode.FieldName;
import dev.molt.internal.reload.bytecode.Initializer;
import dev.molt.internal.reload.bytecode.SourceField;
import dev.molt.internal.reload.compile.BuildType;
import dev.molt.internal.reload.diff.NewFields;
import dev.molt.internal.reload.diff.SetUpCode;
import dev.molt.internal.reload.plan.Program;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.FieldInsnNode;

/**
 * Tells whether a field that existed before the edit may have been changed, by set-up code or by the rest of the game.
 * That matters if the field is read by a {@code Slice}: the statements that are copied from set-up code to give new
 * fields their values in live objects.
 */
final class OldFields {
    private final Shapes shapes;
    private final NewFields newFields;
    private final SetUpCode setUpCode;
    private final Program after;
    private final BuildType buildType;

    OldFields(Shapes shapes, NewFields newFields, SetUpCode setUpCode, Program after, BuildType buildType) {
        this.shapes = shapes;
        this.newFields = newFields;
        this.setUpCode = setUpCode;
        this.after = after;
        this.buildType = buildType;
    }

    /**
     * Whether code other than set-up code assigns the field. {@code sliced} is the method that the {@code Slice} was
     * copied from, which counts as set-up code whoever calls it.
     */
    boolean isAssignedByTheGame(FieldInsnNode field, String sliced) {
        String declarer = declarerOf(field);
        return declarer != null
                && newFields.isAssignedIn(declarer, field.name, (owner, member) -> isGameCode(owner, member, sliced));
    }

    boolean isModifiedByTheGame(FieldInsnNode field, String sliced) {
        String declarer = declarerOf(field);
        return declarer != null
                && newFields.isModifiedIn(declarer, field.name, (owner, member) -> isGameCode(owner, member, sliced));
    }

    boolean isOnlySetByItsConstructors(FieldInsnNode field) {
        String declarer = declarerOf(field);
        return declarer != null
                && !newFields.isAssignedIn(
                        declarer,
                        field.name,
                        (owner, member) -> !owner.equals(declarer) || !member.startsWith("<init>"));
    }

    /**
     * Whether set-up code leaves the field at its initializer's value, or at zero if it has none. The initializer must
     * be able to run alone and always give the same result. See {@code SliceEdit.keepsInitialValue}.
     */
    boolean keepsInitialValue(FieldInsnNode field, String sliced) {
        String declarer = declarerOf(field);
        SourceField source = declarer == null
                ? null
                : requireNonNull(after.owner(declarer))
                        .fields(declarer, buildType)
                        .get(field.name);
        if (source == null) {
            return false;
        }
        Initializer initializer = source.initializer();
        // A field's initializer is compiled to an assignment in the constructor, which must not count as a change.
        BiPredicate<String, String> isSetUp = (owner, member) -> !isGameCode(owner, member, sliced);
        BiPredicate<String, String> isInitializer =
                (owner, member) -> initializer != null && owner.equals(declarer) && member.startsWith("<init>");
        return (initializer == null || initializer.standsAlone() && initializer.isTimeless())
                && !newFields.isAssignedIn(
                        source.className(), field.name, isInitializer.negate().and(isSetUp))
                && !newFields.isModifiedIn(source.className(), field.name, isSetUp);
    }

    Set<FieldName> declarationsOf(List<FieldInsnNode> uses) {
        return uses.stream()
                .map(use -> new FieldName(requireNonNull(declarerOf(use)), use.name))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** Returns the class that declares the field, or null if that is not a script class. */
    private @Nullable String declarerOf(FieldInsnNode field) {
        String declarer = shapes.source.declarer(field.owner, field.name + field.desc);
        return declarer != null && shapes.isScript(declarer) ? declarer : null;
    }

    private boolean isGameCode(String owner, String member, String sliced) {
        return !member.equals(sliced)
                && !member.startsWith("<")
                && (after.owner(owner) == null
                        || ClassFiles.isLambdaBody(member)
                        || setUpCode.phaseOf(owner, member).isEmpty());
    }
}
