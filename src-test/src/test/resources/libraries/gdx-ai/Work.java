package trial;

import com.badlogic.gdx.ai.GdxAI;
import com.badlogic.gdx.ai.btree.*;
import com.badlogic.gdx.ai.btree.branch.Sequence;
import com.badlogic.gdx.ai.fsm.*;
import com.badlogic.gdx.ai.msg.*;

public class Work {
    enum Mood implements State<Held> {
        CALM, ANGRY;
        public void enter(Held guard) { guard.score += ordinal() + 1; }
        public void update(Held guard) { if (guard.score % 5 == 0) guard.moods.changeState(values()[1 - ordinal()]); }
        public void exit(Held guard) { guard.score += 3; }
        public boolean onMessage(Held guard, Telegram telegram) { guard.score += ((Held) telegram.extraInfo).id; return true; }
    }
    public static class Patrol extends LeafTask<Held> {
        int steps;
        @Override public Status execute() { getObject().score += steps; return ++steps % 7 == 0 ? Status.SUCCEEDED : Status.RUNNING; }
        @Override protected Task<Held> copyTo(Task<Held> task) { return task; }
    }
    @SuppressWarnings("unchecked")
    public static class Held implements Telegraph {
        final StateMachine<Held, Mood> moods = new DefaultStateMachine<>(this, Mood.CALM);
        final BehaviorTree<Held> tree = new BehaviorTree<>(new Sequence<Held>(new Patrol(), new Patrol().cloneTask()), this);
        int id, score;
        @Override public boolean handleMessage(Telegram telegram) { Marks.ran("held"); return moods.handleMessage(telegram); }
    }

    final Held[] guards = {new Held(), new Held(), new Held()};

    public Work() {
        for (int i = 0; i < guards.length; i++) {
            guards[i].id = i + 1;
            MessageManager.getInstance().addListener(guards[i], 1);
        }
    }

    public String step(int frame) {
        Marks.ran("driver");
        GdxAI.getTimepiece().update(1);
        Held sender = guards[frame % 3];
        MessageManager.getInstance().dispatchMessage(frame % 9, sender, 1, sender);
        MessageManager.getInstance().update();
        String all = "";
        for (Held guard : guards) {
            guard.moods.update();
            guard.tree.step();
            all += guard.score + " " + guard.moods.isInState(Mood.ANGRY);
        }
        return all;
    }
}
