package cockpit

import (
	"fmt"
	"time"

	"github.com/action-tui/action/ui/internal/action"
	"github.com/action-tui/action/ui/internal/command"
	"github.com/action-tui/action/ui/internal/dialog"
	"github.com/action-tui/action/ui/internal/outbox"
	"github.com/action-tui/action/ui/internal/outside"
	"github.com/action-tui/action/ui/internal/panel"
	"github.com/action-tui/action/ui/internal/scene"
)

// The actions that only the root has a part in.
type (
	listed struct {
		action.Is
		listing *panel.Listing
	}
	// halfPage moves the active panel's cursor down, or up if by is -1.
	halfPage struct {
		action.Is
		by int
	}
	back            struct{ action.Is }
	toggleZoom      struct{ action.Is }
	togglePause     struct{ action.Is }
	toggleRecording struct{ action.Is }
)

// Perform implements loop.Program. It hands each action to the component whose job it is.
func (c *Cockpit) Perform(a action.Action) action.Action {
	switch a := a.(type) {
	case scene.Command:
		return a(c.scene())
	case scene.Invoke:
		return c.invoke(c.env.Keys.Named(a.Name))
	case scene.Focus:
		c.active = a.Panel
	case scene.Show:
		return c.show(a)
	case scene.ShowLine:
		return action.Batch{scene.Enter(a.Surface), panel.ToViewer(panel.GoToLine{Line: a})}
	case scene.Notice:
		return c.say(a)
	case scene.Resume:
		c.paused = false
		return c.catchUp()
	case scene.Leave:
		return c.leave()
	case scene.Stay:
		c.leaving = false

	case scene.Act:
		return command.ActAndTell(c.scene(), a)
	case scene.ListActions:
		return command.Menu(c.scene(), a.Target)
	case scene.DoDefault:
		return command.Default(c.scene(), a.Target)
	case scene.Copy:
		return command.Copy(c.env.Ctx, a.What, a.Text)

	case panel.Message:
		return c.panels()[c.active].Update(c.scene(), a)
	case panel.To:
		return c.panels()[a.Panel].Update(c.scene(), a.Message)
	case dialog.Dialog:
		c.dialogs = append(c.dialogs, a)
	case dialog.Close:
		c.dialogs = c.dialogs.Without(a.Dialog)

	case *outbox.Job:
		// The person should see what their action does.
		c.paused = false
		if a.On.View != nil && a.On.View.Surface.ID == c.viewer.Surface.ID {
			c.viewer.Sending(a.On, a.Request.Action)
		}
		c.bell.sending(a.On)
		c.follower.sending(c.scene(), a.On)
		return c.outbox.Add(a)
	case outbox.Task:
		return c.outbox.Start(a)
	case outbox.Log:
		c.activity.Add(c.scene(), a.Entry)
	case outbox.Delivered:
		return c.recorder.Record(a.Job)

	case outside.Answer:
		c.outside.Answer(a.Request, a.Choice)
	case outside.TogglePause:
		return c.outside.TogglePause()

	case listed:
		c.surfaces.Report(a.listing)
		return action.Batch{c.follower.listed(c.scene(), a.listing.Surfaces), c.bell.listed(a.listing, c.dialogs.Mode(), c.watched())}
	case halfPage:
		return panel.Move{By: a.by * max(c.areas[c.active].Dy()/2, 1)}
	case back:
		return c.back()
	case toggleZoom:
		c.zoomed = !c.zoomed
	case togglePause:
		c.paused = !c.paused
	case toggleRecording:
		return c.recorder.Toggle(c.scene())
	default:
		panic(fmt.Sprintf("the cockpit cannot perform %T", a))
	}
	return nil
}

func (c *Cockpit) show(a scene.Show) action.Action {
	c.surfaces.Point(a.Surface)
	if c.viewer.Surface.ID == a.Surface.ID && a.Seek == nil {
		return nil
	}
	viewer, follow := c.viewer.Follow(c.env, a.Surface, a.Seek)
	c.viewer = viewer
	return follow
}

func (c *Cockpit) back() action.Action {
	switch {
	case c.active == scene.Viewer && c.viewer.Lines != nil:
		return panel.Unselect{}
	case c.panels()[c.active].Filter().String() != "":
		return panel.ClearFilter{}
	case c.zoomed:
		return toggleZoom{}
	default:
		return panel.Back{}
	}
}

// leave waits for the outbox, unless it is asked twice.
func (c *Cockpit) leave() action.Action {
	switch {
	case c.recorder.IsOn():
		return c.recorder.End(c.env, scene.Leave{})
	case c.outbox.Idle() || c.leaving:
		return action.Quit()
	default:
		c.leaving = true
		return scene.Inform("Quitting once the rest is sent")
	}
}

func (c *Cockpit) say(notice scene.Notice) action.Action {
	const linger = 4 * time.Second
	switch {
	case notice.Words == "":
		c.notice = nil
		return nil
	case notice.Minor && (!c.areas[scene.Activity].Empty() || c.notice != nil && !c.notice.Minor):
		return nil
	}
	c.notice = &notice
	if notice.Stays {
		return nil
	}
	return action.After(c.env.Ctx, linger, action.Change(func() {
		if c.notice == &notice {
			c.notice = nil
		}
	}))
}
