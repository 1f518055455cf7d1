package dev.molt.internal.reload.bytecode;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Infers which removed fields of a class were renamed, in a save that also edits code. It compares how the fields are
 * used: first by the statements that differ only in the name, and then by the methods that read and write them.
 *
 * @param pairs maps each renamed field's old name to its new name
 * @param unclear the old names that match several new fields equally well, or whose best match fits another old field
 *     as well
 * @param suspected maps old names to new ones, for fields that look related but are used differently
 */
public record FieldRenames(Map<String, String> pairs, List<String> unclear, Map<String, String> suspected) {
    /** A bonus on the score of two fields of the same type, so that they beat any pair whose types differ. */
    private static final int SAME_TYPE = 1_000_000;

    /**
     * How the code uses one field.
     *
     * @param accesses the methods that read or write the field, not counting its initializer
     * @param statements the text of each statement that uses it, with its name masked
     * @param untyped the same statements, in a form that stays equal if the field's type changes
     * @param sources where its values come from, such as the classes that are instantiated for it
     */
    private record FieldUsage(
            FieldNode field,
            int position,
            String initializer,
            Set<String> accesses,
            List<String> statements,
            List<String> untyped,
            Set<String> sources) {}

    /**
     * Compares two versions of a class. {@code olds} and {@code news} hold the classes of all saved files, with their
     * code. Fields that {@code @FormerName} already pairs are left out.
     */
    public static FieldRenames of(
            ClassNode old, ClassNode now, Map<String, ClassNode> olds, Map<String, ClassNode> news) {
        Set<String> marked = now.fields.stream()
                .flatMap(field -> Annotations.formerNames(field.visibleAnnotations).stream())
                .collect(Collectors.toSet());
        List<FieldNode> gone =
                onlyIn(old, now).filter(field -> !marked.contains(field.name)).toList();
        List<FieldNode> come = onlyIn(now, old)
                .filter(field -> Annotations.formerNames(field.visibleAnnotations).stream()
                        .allMatch(name -> ClassFiles.field(old, name) == null))
                .toList();
        FieldRenames renames = new FieldRenames(new LinkedHashMap<>(), new ArrayList<>(), new LinkedHashMap<>());
        if (gone.stream()
                .noneMatch(field ->
                        come.stream().anyMatch(other -> holdAlike(field, other) || areReferences(field, other)))) {
            return renames;
        }
        List<FieldUsage> befores = usesOf(gone, old, olds);
        List<FieldUsage> afters = usesOf(come, now, news);
        for (FieldUsage before : befores) {
            int best = afters.stream()
                    .mapToInt(after -> likeness(before, after))
                    .max()
                    .orElse(0);
            List<FieldUsage> candidates = afters.stream()
                    .filter(after -> best > 0
                            && likeness(before, after) == best
                            && befores.stream().allMatch(rival -> likeness(rival, after) <= best))
                    .toList();
            if (candidates.size() == 1
                    && befores.stream()
                                    .filter(rival -> likeness(rival, candidates.get(0)) == best)
                                    .count()
                            == 1) {
                renames.pairs.put(before.field.name, candidates.get(0).field.name);
            } else if (!candidates.isEmpty()) {
                renames.unclear.add(before.field.name);
            }
        }
        for (FieldUsage before : befores) {
            afters.stream()
                    .filter(after -> !renames.pairs.containsKey(before.field.name)
                            && !renames.pairs.containsValue(after.field.name)
                            && isSuspect(before, after))
                    .findFirst()
                    .ifPresent(after -> renames.suspected.put(before.field.name, after.field.name));
        }
        return renames;
    }

    /** Scores how likely it is that the two are the same field, renamed. Zero means that they are not. */
    private static int likeness(FieldUsage before, FieldUsage after) {
        if (!isOfOneKind(before.field, after.field)) {
            // The types differ. It can still be a rename if the new field gets its values from the same code as the old
            // one, as when a Sword field becomes a Weapon field. The old values then fit the new type too.
            boolean isKept = holdAlike(before.field, after.field)
                    ? keepsMostStatements(before, after)
                    : areReferences(before.field, after.field)
                            && after.sources.containsAll(before.sources)
                            && (keepsMostStatements(before, after)
                                    || !before.sources.isEmpty() && before.accesses.equals(after.accesses));
            return isKept ? inCommon(before.untyped, after.untyped) : 0;
        }
        int lasting = inCommon(before.statements, after.statements);
        boolean beginsAlike = before.initializer.equals(after.initializer);
        boolean isUsedAlike = (before.accesses.equals(after.accesses)
                        || before.accesses.size() > 1 && after.accesses.containsAll(before.accesses))
                && beginsAlike
                && (!before.accesses.isEmpty() || before.position == after.position);
        return !isUsedAlike && 2 * lasting <= before.statements.size()
                ? 0
                : SAME_TYPE + 2 * lasting + (beginsAlike ? 2 : 1);
    }

    /**
     * Whether {@code before} may have been renamed to {@code after}, although the two were not paired.
     *
     * <p>If their types are convertible, one method must use the old field before the edit and the new field after it.
     * Also, either one name contains the other's words, as {@code maxSpeed} does {@code speed}, or the fields have the
     * same initializer and share statements or their position in the class.
     *
     * <p>If they hold objects of different classes, most statements that use the field must be unchanged. Even then the
     * result is false if each field is named after its class, as when {@code Snow snow} replaces {@code Rain rain}.
     */
    private static boolean isSuspect(FieldUsage before, FieldUsage after) {
        if (!holdAlike(before.field, after.field)) {
            return areReferences(before.field, after.field)
                    && keepsMostStatements(before, after)
                    && !(isNamedAfterItsClass(before.field) && isNamedAfterItsClass(after.field));
        } else if (Collections.disjoint(before.accesses, after.accesses)) {
            return false;
        }
        int lasting = inCommon(before.untyped, after.untyped);
        List<String> oldWords = wordsOf(before.field.name);
        List<String> words = wordsOf(after.field.name);
        return words.containsAll(oldWords)
                || oldWords.containsAll(words)
                || before.initializer.equals(after.initializer)
                        && (lasting > 1 || isTelling(before) && (lasting == 1 || before.position == after.position));
    }

    /**
     * Whether the initializer is distinctive enough to suggest a rename. Many unrelated fields start as zero, true or
     * an empty list, but few share a value such as 250 or "boss".
     */
    private static boolean isTelling(FieldUsage uses) {
        return uses.initializer.matches("(.*;)?(" + Opcodes.BIPUSH + "|" + Opcodes.SIPUSH + "|" + Opcodes.LDC + ") .*");
    }

    private static boolean keepsMostStatements(FieldUsage before, FieldUsage after) {
        return 2 * inCommon(before.untyped, after.untyped) > before.untyped.size();
    }

    private static boolean isNamedAfterItsClass(FieldNode field) {
        String classes = Objects.requireNonNullElse(field.signature, field.desc).replaceAll("\\w+[/$]", "");
        return classes.toLowerCase(Locale.ROOT)
                .contains(field.name.toLowerCase(Locale.ROOT).replaceFirst("(?<=.)s$", ""));
    }

    private static boolean areReferences(FieldNode one, FieldNode other) {
        return one.desc.length() > 1 && other.desc.length() > 1;
    }

    private static List<String> wordsOf(String name) {
        return Stream.of(name.split("_|(?<=[a-z])(?=[A-Z])", -1))
                .map(word -> word.toLowerCase(Locale.ROOT))
                .toList();
    }

    private static int inCommon(List<String> some, List<String> others) {
        List<String> unmatched = new ArrayList<>(others);
        return (int) some.stream().filter(unmatched::remove).count();
    }

    /**
     * Whether one field's value could be converted to the other's type, as between numbers, or from an array to a list.
     */
    private static boolean holdAlike(FieldNode one, FieldNode other) {
        return contentOf(one).equals(contentOf(other));
    }

    private static String contentOf(FieldNode field) {
        return Objects.requireNonNullElse(field.signature, field.desc)
                .replaceAll("Ljava/lang/(Byte|Short|Integer|Long|Float|Double);|(?<=^|\\[)[BSIJFD]$", "number")
                .replace("Ljava/lang/Boolean;", "Z")
                .replaceAll("^Ljava/util/\\w*(List|Set|Queue|Deque|Collection)<(.*)>;$", "[$2")
                .replaceAll("^Ljava/util/\\w*Map<", "map<");
    }

    private static boolean isOfOneKind(FieldNode one, FieldNode other) {
        return one.desc.equals(other.desc)
                && Objects.equals(one.signature, other.signature)
                && ((one.access ^ other.access) & Opcodes.ACC_STATIC) == 0;
    }

    private static Stream<FieldNode> onlyIn(ClassNode type, ClassNode other) {
        return type.fields.stream()
                .filter(field -> field.value == null
                        && (field.access & (Opcodes.ACC_SYNTHETIC | Opcodes.ACC_ENUM)) == 0
                        && ClassFiles.field(other, field.name) == null);
    }

    private static List<FieldUsage> usesOf(List<FieldNode> fields, ClassNode owner, Map<String, ClassNode> classes) {
        Map<String, InitializerFinder.Found> initializers = InitializerFinder.of(owner, classes);
        Map<String, FieldUsage> byMember = new LinkedHashMap<>();
        for (FieldNode field : fields) {
            InitializerFinder.Found found = initializers.get(field.name);
            String initializer = found == null ? "" : masked(found.initializer().fingerprint(), field, fields);
            // A renamed field that no code uses can only be recognised by its position in the class. The position is
            // the number of unchanged fields before it, so adjacent fields that are renamed together share one.
            byMember.put(
                    field.name + field.desc,
                    new FieldUsage(
                            field,
                            (int) owner.fields.stream()
                                    .takeWhile(each -> each != field)
                                    .filter(each -> !fields.contains(each))
                                    .count(),
                            initializer,
                            new HashSet<>(),
                            new ArrayList<>(),
                            new ArrayList<>(),
                            new HashSet<>()));
        }
        for (ClassNode type : classes.values()) {
            Function<AbstractInsnNode, @Nullable FieldUsage> usedBy = each -> each instanceof FieldInsnNode use
                            && (use.owner.equals(owner.name) || !declares(classes.get(use.owner), use.name))
                    ? byMember.get(use.name + use.desc)
                    : null;
            for (MethodNode method : type.methods) {
                if (Arrays.stream(method.instructions.toArray()).map(usedBy).anyMatch(Objects::nonNull)) {
                    noteUses(type, method, usedBy, fields, classes);
                }
            }
        }
        return List.copyOf(byMember.values());
    }

    private static void noteUses(
            ClassNode type,
            MethodNode method,
            Function<AbstractInsnNode, @Nullable FieldUsage> usedBy,
            List<FieldNode> doubtful,
            Map<String, ClassNode> classes) {
        Statements statements = new Statements(type, method);
        for (Statements.Statement statement : statements.all) {
            for (AbstractInsnNode instruction : statement.code()) {
                FieldUsage uses = usedBy.apply(instruction);
                boolean writes = ClassFiles.isFieldStore(instruction);
                if (uses != null) {
                    uses.sources.addAll(ValueSources.of(instruction, statement, statements.flow, classes));
                }
                if (uses != null && !(writes && method.name.startsWith("<"))) {
                    uses.accesses.add(Fingerprint.typeName(type.name, type.name) + "."
                            + (ClassFiles.isLambdaBody(method.name) ? "lambda" : method.name) + " " + writes);
                    uses.statements.add(masked(Fingerprint.exact(statement.code(), type.name), uses.field, doubtful));
                    uses.untyped.add(masked(Fingerprint.untyped(statement.code()), uses.field, doubtful));
                }
            }
        }
    }

    private static boolean declares(@Nullable ClassNode type, String field) {
        return type != null && ClassFiles.field(type, field) != null;
    }

    private static String masked(String code, FieldNode field, List<FieldNode> doubtful) {
        String text = code;
        for (FieldNode each : doubtful) {
            text = text.replace("." + each.name + ";", each == field ? ".#;" : ".?;");
        }
        return text;
    }
}
