package trial;

import org.luaj.vm2.*;
import org.luaj.vm2.lib.OneArgFunction;
import org.luaj.vm2.lib.jse.*;

public class Work {
    public static class Held {
        public int gold;
        //+ public int mana = 5;
        public int earn(int amount) { Marks.ran("held"); return gold += amount; }
    }

    final Globals lua = JsePlatform.standardGlobals();
    final Held hero = new Held();
    int calls;

    public Work() {
        lua.set("hero", CoerceJavaToLua.coerce(hero));
        lua.set("bonus", new OneArgFunction() {
            @Override public LuaValue call(LuaValue frame) { return valueOf(frame.toint() + calls++); }
        });
        lua.load("""
                local met = {}
                function tick(frame, other)
                  met[hero] = (met[hero] or 0) + 1
                  hero:earn(bonus(frame))
                  return hero.gold .. ' ' .. met[hero] .. ' ' .. other:earn(frame)
                end
                """).call();
    }

    public String step(int frame) {
        Marks.ran("driver");
        //+ if (Marks.isLast(frame)) hero.gold += lua.load("return hero.mana").call().toint();
        return lua.get("tick").call(LuaValue.valueOf(frame), CoerceJavaToLua.coerce(new Held())).tojstring() + " " + hero.gold;
    }
}
