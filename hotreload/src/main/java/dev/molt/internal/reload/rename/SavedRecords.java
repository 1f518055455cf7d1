package dev.molt.internal.reload.rename;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.molt.internal.reload.bytecode.ClassFiles;
import dev.molt.internal.reload.plan.Program;
import dev.molt.internal.reload.plan.Unit;
import java.util.Collection;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/**
 * Tells which renames saved games may need. Those files are on the players' machines, so Molt cannot look into them.
 */
final class SavedRecords {
    private SavedRecords() {}

    /**
     * Returns those of the renames that saved games may need: the renames of record components and enum constants. The
     * list is empty if the program never saves or loads a record.
     */
    static List<Rename> mayNeed(Collection<Rename> renames, Program program) {
        List<Rename> storable = renames.stream()
                .filter(rename -> isStorable(rename.to(), program))
                .toList();
        return storable.isEmpty() || storesRecords(program) ? storable : List.of();
    }

    private static boolean isStorable(Name name, Program program) {
        Unit unit = program.owner(name.type());
        if (unit == null || name.isClass()) {
            return false;
        }
        ClassNode type =
                ClassFiles.readDeclarations(requireNonNull(unit.file().classes().get(name.type())));
        int storedIf = "java/lang/Record".equals(type.superName) ? Opcodes.ACC_FINAL : Opcodes.ACC_ENUM;
        return type.fields.stream()
                .anyMatch(field -> field.name.equals(name.field()) && (field.access & storedIf) != 0);
    }

    /**
     * Whether the program calls {@code readRecord} or {@code writeRecord}. A text search is enough, as a class file
     * contains the name of each method that it calls.
     */
    private static boolean storesRecords(Program program) {
        return program.units().values().stream()
                .flatMap(unit -> unit.file().classes().values().stream())
                .map(bytes -> new String(bytes, ISO_8859_1))
                .anyMatch(text -> text.contains("readRecord") || text.contains("writeRecord"));
    }
}
