package dev.molt.internal.reload.rename;

import dev.molt.internal.reload.bytecode.CodeText;
import dev.molt.internal.reload.plan.ClassLinks;
import dev.molt.internal.reload.plan.Program;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;
import org.objectweb.asm.tree.ClassNode;

/**
 * Writes a class's declarations and code as text, with some names exchanged. Two classes with equal text behave the
 * same.
 */
final class RenamedCodeText extends Remapper {
    private static final Pattern WORD = Pattern.compile("\\p{javaJavaIdentifierPart}+");

    private final Program program;
    private final Map<String, String> classes;
    private final Map<Name, String> fields;
    private final Map<Name, String> methods;
    private final Map<String, String> words;

    /**
     * Each map leads from an old name to the new one. A key of {@code methods} includes the descriptor. {@code words}
     * are replaced inside string constants.
     */
    RenamedCodeText(
            Program program,
            Map<String, String> classes,
            Map<Name, String> fields,
            Map<Name, String> methods,
            Map<String, String> words) {
        super(Opcodes.ASM9);
        this.program = program;
        this.classes = classes;
        this.fields = fields;
        this.methods = methods;
        this.words = words;
    }

    /** The class as text, with the names replaced. Members are sorted, so their order makes no difference. */
    String of(ClassNode original) {
        ClassNode type = new ClassNode();
        original.accept(new ClassRemapper(type, this));
        Stream<String> fieldTexts = type.fields.stream()
                .map(field -> field.access + " " + field.name + " " + field.desc + field.signature + field.value);
        // Skip the generated switch tables. They list an enum's constants alphabetically, so a rename reorders them.
        Stream<String> methodTexts = type.methods.stream()
                .filter(method -> !method.name.startsWith("$SWITCH_TABLE$"))
                .map(method -> method.access + " " + method.name + method.desc + "\n" + CodeText.of(method));
        return type.access + " " + type.name + " " + type.superName + type.interfaces + type.signature
                + Stream.concat(fieldTexts, methodTexts).sorted().toList();
    }

    @Override
    public String map(String internalName) {
        return classes.getOrDefault(internalName, internalName);
    }

    @Override
    public String mapFieldName(String owner, String name, String descriptor) {
        return fields.getOrDefault(new Name(declarer(owner, name + descriptor), name), name);
    }

    @Override
    public String mapMethodName(String owner, String name, String descriptor) {
        return methods.getOrDefault(new Name(declarer(owner, name + descriptor), name + descriptor), name);
    }

    /**
     * Replaces the names inside string constants. Enums and records hold their members' names as strings, and an IDE
     * may rename inside other strings too.
     */
    @Override
    public Object mapValue(Object value) {
        return value instanceof String text
                ? WORD.matcher(text)
                        .replaceAll(word -> Matcher.quoteReplacement(words.getOrDefault(word.group(), word.group())))
                : super.mapValue(value);
    }

    /** The script class that declares the member, or empty if none does. Bytecode may name it by a subclass instead. */
    private String declarer(String owner, String member) {
        ClassLinks type = program.classNamed(owner);
        if (type == null || type.members().containsKey(member)) {
            return type == null ? "" : owner;
        }
        return type.supertypes().stream()
                .map(supertype -> declarer(supertype, member))
                .filter(found -> !found.isEmpty())
                .findFirst()
                .orElse("");
    }
}
