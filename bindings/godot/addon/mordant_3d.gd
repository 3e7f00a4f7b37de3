@tool
@icon("icons/mordant_3d.svg")
class_name Mordant3D
extends Node3D
## Makes the meshes under it destructible.
##
## Put it over any [MeshInstance3D]s, from one wall to a whole level, and call [method carve], [method heal],
## [method slice] or [method shatter] in world space, or animate [member progress]. The meshes keep their nodes,
## materials and skins, and their [Mesh] resources are never changed.
## [codeblock]
## $Level.carve(MordantBrush.ball(hit_position, 0.5))
## [/codeblock]
## Edits are worked out on the [WorkerThreadPool], so they show a frame or a few later. Await [signal settled], or call
## [method flush].
## [br][br]It leaves alone what is hidden, what is in the group [code]mordant_ignore[/code], and what is under another
## [Mordant3D] or a body that moves. For a character, a prop or a door, put one inside that body.

@warning_ignore_start("unused_signal")  # The internal scripts emit them.
## Something changed within [param box], in world space, and the colliders there have caught up.
signal changed(box: AABB)
## A piece has come loose, or has been loaded, and physics now moves it.
signal piece_created(piece: MordantPiece3D)
## Debris has gone at these places in world space: crumbs, and pieces that were retired. For puffs of dust.
signal crumbled(positions: PackedVector3Array)
## Brushes or [member progress] have just taken the surface at these places in world space. For sparks.
signal embers_emitted(positions: PackedVector3Array)
## All edits have been drawn and can be collided with, and nothing is collapsing.
signal settled
## Something was refused, here or from a peer. The reason also goes to [method @GlobalScope.push_error].
signal failed(reason: String)

## What holds the meshes up. What loses its hold falls as a [MordantPiece3D].
enum Support {
	AUTOMATIC, ## [constant LOOSE] for a character or in a [RigidBody3D] or [CharacterBody3D], and else [constant FLOOR].
	FLOOR, ## The lowest hundredth of their height.
	BOX, ## What lies in [member support_box].
	LOOSE, ## Nothing. When they come apart, the largest part stays.
	FLOATING, ## Everything. What is cut off hangs in the air, unless it was sliced or shattered.
}

const _Edit := preload("internal/edit.gd")
const _Model := preload("internal/model.gd")
const _Network := preload("internal/network.gd")
const _News := preload("internal/news.gd")
const _Pages := preload("internal/pages.gd")
const _Scan := preload("internal/scan.gd")
const _Site := preload("internal/site.gd")
const _Snapshot := preload("internal/snapshot.gd")
const _Warnings := preload("internal/warnings.gd")

## The share of the volume that the pattern has eaten. Damage comes on top of it. Lowering it also brings back what
## fell, unless there have been edits. The editor shows it, and saves only the number.
@export_range(0.0, 1.0, 0.001) var progress: float = 0.0:
	get:
		return _progress
	set(value):
		if is_nan(value):
			_fail(ERR_INVALID_PARAMETER, "progress is not a number")
		elif not _is_follower():
			_progress = clampf(value, 0.0, 1.0)
			if _pages != null:
				_pages.turn_to(_progress)
## The size of the finest detail. Keep it at half your smallest brush's radius or less. When it halves, a hole costs
## four times as much. At 0 it is 1/64 of the meshes' diagonal, or 0.1 m if that is less.
@export_range(0.0, 1.0, 0.001, "or_greater", "suffix:m") var cell_size: float = 0.0:
	set(value):
		cell_size = value
		_outdate()
# Only the inspector knows the elements' type, since a typed array would refuse `$Level.matter = [brick]`.
## A [MordantMatter] for each material that needs one. The first that is for a material counts.
@export_custom(PROPERTY_HINT_TYPE_STRING, "24/17:MordantMatter") var matter: Array = []:
	set(value):
		matter = value
		_outdate()
## What holds the meshes up.
@export var support: Support = Support.AUTOMATIC:
	set(value):
		support = value
		_outdate()
## What [constant BOX] holds, in this node's space.
@export var support_box: AABB = AABB(Vector3(-1, -1, -1), Vector3(2, 2, 2)):
	set(value):
		support_box = value
		_outdate()
## With one, [member progress] plays baked meshes, which suits a crowd. The node then takes no edits, and has no
## colliders, pieces or embers. Nor is it replicated.
@export var flipbook: MordantFlipbook:
	set(value):
		flipbook = value
		_outdate()

@export_group("Pattern")
## Another seed gives other noise, to [member progress] and to rough brushes.
@export_range(0, 25599) var noise_seed: int = 0:
	set(value):
		noise_seed = value
		_change_pattern()
## The size of a bump of the noise. At 0 it is an eighth of the meshes' diagonal.
@export_range(0.0, 10.0, 0.001, "or_greater", "suffix:m") var noise_size: float = 0.0:
	set(value):
		noise_size = value
		_change_pattern()
## Layers of noise, each twice as fine as the last.
@export_range(1, 8) var noise_octaves: int = 1:
	set(value):
		noise_octaves = value
		_change_pattern()
## The way in which [member progress] travels, in this node's space. A length of 2 is a hint, and 20 a clean front.
@export var sweep: Vector3 = Vector3.ZERO:
	set(value):
		sweep = value
		_change_pattern()
## Places from which [member progress] spreads, in this node's space and in the rest pose. See [method spread_from].
@export var sources: PackedVector3Array = PackedVector3Array():
	set(value):
		sources = value
		_change_pattern()
## How much the distance from the [member sources] counts, beside the noise. More gives a cleaner front.
@export_range(0.0, 10.0, 0.01, "or_greater") var spread: float = 1.0:
	set(value):
		spread = value
		_change_pattern()
## If [code]true[/code], that distance is measured along the body, so that a fire climbs one leg before the other.
@export var through_material: bool = true:
	set(value):
		through_material = value
		_change_pattern()

@export_group("Collision", "collision_")
## If [code]true[/code], it makes colliders that follow the damage, and turns off the shapes that those replace: of
## each [StaticBody3D] under it, and of a parent body that has no other meshes. A character keeps its own.
@export var collision_enabled: bool = true:
	set(value):
		collision_enabled = value
		_outdate()
## The physics layers of its static colliders.
@export_flags_3d_physics var collision_layer: int = 1:
	set(value):
		collision_layer = value
		if _site != null:
			_site.colliders.set_layer(value)

@export_group("Debris")
## When there are more pieces than this, the oldest are retired.
@export_range(0, 256, 1, "or_greater") var max_pieces: int = 48
## What falls is only a crumb if it is smaller than a cube of this size. At 0 that is two cells.
@export_range(0.0, 1.0, 0.001, "or_greater", "suffix:m") var crumb_size: float = 0.0
## The physics layers of new pieces.
@export_flags_3d_physics var piece_layer: int = 1
## The physics layers that new pieces collide with.
@export_flags_3d_physics var piece_mask: int = 1
## The most places in one [signal embers_emitted].
@export_range(0, 1024) var max_embers: int = 32

@export_group("Multiplayer")
## If [code]true[/code], its multiplayer authority keeps every peer's copy the same, a late joiner's too. Turn it off
## for a node that only some peers have.
@export var replicated: bool = true
## The radius of the largest edit that other peers may ask for. At 0, only the authority edits.
@export_range(0.0, 10.0, 0.01, "or_greater", "suffix:m") var peer_radius: float = 0.0

@export_group("Performance")
## Its uploads, colliders and pieces wait for the next frame once all [Mordant3D]s together have had this much of the
## main thread.
@export_range(0.1, 16.0, 0.1, "or_greater", "suffix:ms") var frame_budget: float = 2.0

var _progress: float = 0.0
var _model: _Model
var _site: _Site
var _pages: _Pages
var _network: _Network
var _problem: String = ""  # Why there is neither a site nor pages.
var _has_entered: bool = false
var _is_outdated: bool = true
var _is_unchecked: bool = false  # The meshes under it may be others.
var _built_matter: Array = []
var _is_restoring: bool = false


## Returns the [Mordant3D] that a collider, a piece or a mesh belongs to, or [code]null[/code]. It also finds the one
## inside a character's or a prop's body.
static func find(object: Object) -> Mordant3D:
	return _Scan.owner_of(object as Node)


## Takes away what the [param brush] covers, of the meshes and of their pieces.
func carve(brush: MordantBrush) -> Error:
	return _edit(_Edit.of_brush(_Edit.Kind.CARVE, brush))


## Puts back what was taken or has fallen within the [param brush], as far as something holds it. It does not undo
## [member progress], and the pieces stay.
func heal(brush: MordantBrush) -> Error:
	return _edit(_Edit.of_brush(_Edit.Kind.HEAL, brush))


## Cuts along the plane through [param point], or with a [param radius] along a disc. It takes no material, and what it
## severs falls. One that severs nothing changes nothing. It stops at matter that is harder than [param max_hardness].
func slice(point: Vector3, normal: Vector3, radius: float = INF, max_hardness: float = INF) -> Error:
	return _edit(_Edit.of_blade(point, normal, radius, max_hardness))


## Makes what the [param brush] covers fall as about so many [param shards], up to 256.
func shatter(brush: MordantBrush, shards: int = 8) -> Error:
	return _edit(_Edit.of_brush(_Edit.Kind.SHATTER, brush, shards))


## Makes [member progress] spread from the place on the meshes that is nearest to [param point], in world space.
## With a [member flipbook] it does nothing.
func spread_from(point: Vector3) -> Error:
	if flipbook != null:
		return OK
	if _need_site() != OK:
		return ERR_UNCONFIGURED
	var hit := _site.find(point, null)
	if not hit.is_empty():
		var rest: Vector3 = hit["rest"]
		sources = [_model.rig.shape.inverse() * rest]
	return OK


## Returns the [code]position[/code] and [code]normal[/code] at which a segment in world space first meets the meshes,
## in their present pose, or an empty [Dictionary]. It is for characters, which have no colliders of their triangles.
## It does not see pieces, and it waits for an edit that is being worked out.
func raycast(from: Vector3, to: Vector3) -> Dictionary:
	if _need_site() != OK or from == to:
		return {}
	var hit := _site.find(from, to)
	if hit.is_empty():
		return hit
	var distance: float = hit["distance"]
	return {"position": from + from.direction_to(to) * distance, "normal": hit["normal"]}


## Returns the volume that is left, in cubic metres and without the pieces.
func get_volume() -> float:
	return _site.volume if _need_site() == OK else 0.0


## Returns its pieces, the oldest first.
func get_pieces() -> Array[MordantPiece3D]:
	var none: Array[MordantPiece3D] = []
	return _site.debris.bodies() if _site != null else none


## Returns a hash of its damage and its pieces' damage. Peers that have caught up have the same.
func get_state_hash() -> int:
	return _site.state_hash if _need_site() == OK else 0


## Returns [code]false[/code] while an edit, a collider or a collapse is still to come. See [signal settled].
func is_settled() -> bool:
	return not (_is_outdated and is_inside_tree()) and (_site == null or _site.is_settled())


## Finishes all edits and colliders now, on this thread, however long that takes. Signals still come at the frame's end.
func flush() -> void:
	_refresh()
	if _site != null:
		_site.flush()


## Returns its damage, progress and pieces, for [method load_state] in this or any later release.
func save_state() -> PackedByteArray:
	return _Snapshot.write(_site) if _need_site() == OK else PackedByteArray()


## Replaces all damage and pieces with those that [method save_state] gave, even if the meshes have since been touched
## up. Bytes that are damaged, or of other meshes, give an error and change nothing.
func load_state(bytes: PackedByteArray) -> Error:
	if _need_site() != OK:
		return ERR_UNCONFIGURED
	if _is_follower():
		return _fail(ERR_UNAUTHORIZED, "only its multiplayer authority may load a state")
	return _load(bytes, _Snapshot.Fit.SIMILAR)


## Reads the meshes again, and keeps the damage. That happens by itself when it gains a child, loses a mesh, or has a
## property changed. Call it after you add, show or hide a mesh further down. It takes as long as entering the tree.
func rebuild() -> void:
	_is_outdated = true
	_refresh()


# Unlike _ready and _process, this is still called when a script extends the node.
func _notification(what: int) -> void:
	match what:
		NOTIFICATION_POST_ENTER_TREE:
			_enter()
		NOTIFICATION_TRANSFORM_CHANGED:
			if _site != null and is_inside_tree():
				_site.follow_node()
		NOTIFICATION_INTERNAL_PROCESS:
			var wants_preview := Engine.is_editor_hint() and _progress > 0.0 and _model == null and _problem == ""
			if _is_outdated or _is_unchecked or matter != _built_matter or wants_preview:
				_refresh()
			if _site != null:
				_site.advance()
			elif _pages != null:
				_pages.check_views()
		NOTIFICATION_INTERNAL_PHYSICS_PROCESS:
			if _site != null:
				_site.colliders.wake_bodies()
		NOTIFICATION_PREDELETE:
			if _site != null:
				_site.dispose()
			if _pages != null:
				_pages.turn_to(0.0)


func _get_configuration_warnings() -> PackedStringArray:
	return _Warnings.of(self)


func _enter() -> void:
	if not _has_entered:
		_has_entered = true
		child_entered_tree.connect(_recheck.unbind(1))
		set_notify_transform(true)
		set_process_internal(true)
		if not Engine.is_editor_hint():
			if process_priority == 0:
				process_priority = 1000  # After the game's own edits of the frame.
			_network = _Network.new()
			add_child(_network, false, INTERNAL_MODE_BACK)
		if collision_enabled and flipbook == null and _Scan.new(self).is_scenery:
			_refresh()  # It can be stood on at once. All others wait, since a script may go on to hide a mesh.
	_recheck()  # Or to scale it.


func _edit(edit: _Edit) -> Error:
	var result := _take(edit)
	if result != OK:
		_tell(settled)  # Whoever awaits it must still go on.
	return result


func _take(edit: _Edit) -> Error:
	var problem := edit.get_problem()
	if problem != "":
		return _fail(ERR_INVALID_PARAMETER, problem)
	if _need_site() != OK:
		return ERR_UNCONFIGURED
	if _is_follower():
		return _network.ask(edit)
	if _site.is_untouched() and _model.rig.is_stretched():
		rebuild()
	if _site == null:
		return ERR_UNCONFIGURED
	_site.add(edit)
	return OK


func _need_site() -> Error:
	if not is_inside_tree() or not _has_entered:
		return _fail(ERR_UNCONFIGURED, "it is not in the scene tree, or not yet ready")
	_is_unchecked = _is_unchecked or _problem == _Model.NO_MESHES
	_refresh()
	if _site != null:
		return OK
	return _fail(ERR_UNCONFIGURED, "it has a flipbook, which only plays progress" if flipbook != null else _problem)


func _fail(code: Error, reason: String) -> Error:
	push_error('Mordant3D "%s": %s.' % [name, reason])
	_tell(failed, reason)
	return code


# Deferred, and from no method of the node's, so that a handler may do anything.
func _tell(news: Signal, argument: Variant = null) -> void:
	_News.emit.call_deferred(news, argument)


func _is_follower() -> bool:
	return _network != null and _network.is_follower()


func _outdate() -> void:
	_is_outdated = true
	update_configuration_warnings()


func _recheck() -> void:
	if not _is_unchecked:
		_is_unchecked = true
		_refresh.call_deferred()


# Builds again if anything has changed. If that fails, what was built before stays.
func _refresh() -> void:
	if not is_inside_tree() or not _has_entered:
		return
	var is_untouched := _site == null or _site.is_untouched()
	_is_outdated = _is_outdated or matter != _built_matter
	if _is_unchecked and not _is_outdated:
		_is_outdated = _model == null or not _model.is_current(is_untouched and not _is_follower())
	_is_unchecked = false
	if Engine.is_editor_hint():
		if _progress == 0.0 and _is_outdated:
			_replace(null, null, null)
		_built_matter = matter.duplicate()
		_is_outdated = _progress > 0.0 and (_is_outdated or (_model == null and _problem == ""))
		update_configuration_warnings()
	if not _is_outdated:
		return
	_is_outdated = false
	_built_matter = matter.duplicate()
	for each: Variant in [flipbook] + matter:
		if each != null and each is not MordantMatter and each is not MordantFlipbook:
			_problem = "its matter has something that is not a MordantMatter"
			_fail(ERR_INVALID_PARAMETER, _problem)
			return
		var resource: Resource = each
		if resource != null and not resource.changed.is_connected(_outdate):
			resource.changed.connect(_outdate)
	_problem = _build(is_untouched)
	if _problem != "" and _problem != _Model.NO_MESHES and not Engine.is_editor_hint():
		_fail(ERR_CANT_CREATE, _problem)


func _build(is_untouched: bool) -> String:
	var model := _Model.new(self, null) if is_untouched or flipbook != null else _Model.new(self, _model.rig.shape)
	if model.meshes.is_empty():
		_replace(null, null, null)
		return _Model.NO_MESHES
	if flipbook != null:
		var pages := _Pages.new()
		var why_not := pages.open(flipbook, model, _pattern())
		if why_not == "":
			_replace(model, null, pages)
		return why_not
	var site := _Site.new(self, model)
	var problem := site.state.start(_pattern()) if is_untouched else _Snapshot.read(_Snapshot.write(_site), site, _Snapshot.Fit.ANY)
	if problem == "":
		_replace(site.model, site, null)
	return problem


func _load(bytes: PackedByteArray, fit: _Snapshot.Fit) -> Error:
	var site := _Site.new(self, _model)
	var problem := _Snapshot.read(bytes, site, fit)
	if problem != "":
		return _fail(ERR_INVALID_DATA, "the state was not loaded: " + problem)
	_restore(site.state.progress, site.state.pattern)
	_replace(site.model, site, null, fit != _Snapshot.Fit.EXACT)
	_tell(settled)
	return OK


func _replace(model: _Model, site: _Site, pages: _Pages, is_news: bool = true) -> void:
	var was_touched := _site != null and not _site.is_untouched()
	if _site != null:
		_site.dispose()
	if _pages != null:
		_pages.turn_to(0.0)
	_model = model
	_site = site
	_pages = pages
	_problem = ""
	if model != null:
		model.watch()
	if site != null:
		site.open(was_touched)
	if pages != null:
		pages.turn_to(_progress)
	if _network != null:
		set_physics_process_internal(site != null)
		_network.set_process(site != null)
		if is_news:
			_network.start_over()
	if site != null and _progress != site.state.progress:
		site.flush()  # Or it would be seen whole first.


func _pattern() -> PackedFloat64Array:
	var numbers: PackedFloat64Array = [noise_seed, noise_size, noise_octaves, sweep.x, sweep.y, sweep.z, spread, float(through_material)]
	for source: Vector3 in sources:
		numbers.append_array([source.x, source.y, source.z])
	return numbers


func _change_pattern() -> void:
	if _is_restoring:
		return
	if _site != null:
		_site.inbox.has_new_pattern = true
	else:
		_outdate()


# Takes the values that a save or the authority has.
func _restore(new_progress: float, numbers: PackedFloat64Array) -> void:
	_progress = new_progress
	if numbers == _pattern():
		return
	_is_restoring = true
	noise_seed = int(numbers[0])
	noise_size = numbers[1]
	noise_octaves = int(numbers[2])
	sweep = Vector3(numbers[3], numbers[4], numbers[5])
	spread = numbers[6]
	through_material = numbers[7] != 0.0
	var places: PackedVector3Array = []
	for i: int in range(8, numbers.size(), 3):
		places.append(Vector3(numbers[i], numbers[i + 1], numbers[i + 2]))
	sources = places
	_is_restoring = false
