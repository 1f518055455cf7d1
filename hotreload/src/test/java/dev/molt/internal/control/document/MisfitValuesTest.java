package dev.molt.internal.control.document;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MisfitValuesTest extends EditorTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            public float v = 1;                           | public int v = 1;                          | 2.5
            public String v;                              | public int v;                              | "far"
            public List<Float> v;                         | public List<Integer> v;                    | [1.0,2.5]
            enum E { A, B } public E v = E.A;             | enum E { A } public E v = E.A;             | "B"
            enum E { A, B } public EnumSet<E> v;          | enum E { A } public EnumSet<E> v;          | ["A","B"]
            enum E { A, B } public TreeMap<E, Integer> v; | enum E { A } public TreeMap<E, Integer> v; | {"A":1,"B":2}
            record C(int x, int y) {} public Set<C> v;    | record C(int x) {} public Set<C> v;        | [{"x":1,"y":1},{"x":1,"y":2}]
            record C(int x, int y) {} public Map<C, Long> v; | record C(int x) {} public Map<C, Long> v; | [[{"x":1,"y":1},5],[{"x":1,"y":2},6]]
            """)
    void aValueOutlastsCodeThatCannotHoldIt(String fits, String misfits, String value) {
        editor.script("A", fits)
                .write(
                        "scenes/main.json",
                        "{actors: [{name: 'a', components: [{script: 'A', properties: {v: " + value + "}}]}]}")
                .start();
        String saved = editor.saved();
        String shown = editor.get("a.A.v");

        for (String meanwhile : List.of("ls", "step;stop", "save;load main;save")) {
            editor.script("A", misfits).run("reload");
            editor.run(meanwhile.split(";"));
            editor.script("A", fits).run("reload");

            assertThat(editor.get("a.A.v")).as(meanwhile).isEqualTo(shown);
            assertThat(editor.saved()).as(meanwhile).isEqualTo(saved);
        }
    }

    @Test
    void aNewValueReplacesTheParkedOneUntilItIsUndone() {
        editor.script("A", "public float v;").start().run("spawn a A", "set a.A.v 2.5");
        editor.script("A", "public int v;").run("reload", "set a.A.v 3");
        assertThat(editor.saved()).contains("\"v\": 3").doesNotContain("parked");

        editor.run("undo");

        assertThat(editor.saved()).contains("\"v\": 2.5");
    }
}
